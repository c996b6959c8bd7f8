/** The result of a `topics` job. */
export interface Topics {
  /** The name of the knowledge base. */
  knowledge: string;
  walk: string;
  populations: Population[];
  /** Over the knowledge base's topics. */
  overall: TopicComparison;
  /** Over the subcategories of one of them. */
  breakdown?: TopicComparison & { within: string };
  notes: string[];
}

/** The users or the resources of one system. */
export interface Population {
  system: string;
  of: 'users' | 'resources';
  /** How many have tags or text. */
  size: number;
  /** The entities found or borrowed, each counted once for each member. */
  entities: number;
}

export interface TopicComparison {
  /** The most covered first. Every list by topic has this order. */
  topics: string[];
  /** For each population in which these topics were found. */
  figures: Figures[];
}

export interface Figures {
  /** The position in `populations`. */
  population: number;
  /** How many of its members have one. */
  fingerprints: number;
  /** By topic: the summed fingerprints, over the largest sum. */
  coverage: number[];
  /** By topic: the coverage less the mean over the populations. */
  variation: number[];
  impact?: Impact;
}

export interface Impact {
  /** How many members have a fingerprint and an outcome. */
  outcomes: number;
  meanOutcome: number;
  topics: TopicImpact[];
}

export interface TopicImpact {
  /** Equation 3. */
  omega: number;
  /** ω over the sum of all the absolute ω. */
  share: number;
  /** Half the width of the share's 95% confidence interval. */
  margin: number;
  /** At 5%, corrected for the number of topics. */
  significant: boolean;
}

export function formatPopulation({ system, of }: Population): string {
  return `${system} ${of}`;
}
