/** A figure over people: its mean, and its value at each percentile from 0 to 100. */
export interface Distribution {
  mean: number;
  percentiles: number[];
}

/** A column of Table 2 of Abel et al., with the profiles' sizes (Figure 1) and entropy in bits (Figure 3b). */
export interface Statistics {
  users: number;
  distinctTags: number;
  assignments: number;
  resources: number;
  assignmentsPerUser: number;
  resourcesPerUser: number;
  tagsPerUser: Distribution;
  entropy: Distribution;
}

export interface SystemAnalysis extends Statistics {
  name: string;
  /** Figure 2: how many tags occur in exactly so many profiles. */
  homogeneity: { profiles: number; tags: number }[];
}

/** Two systems, over the people who have tags in both. */
export interface PairAnalysis {
  systems: string[];
  /** In the order of `systems`. */
  separate: Statistics[];
  aggregated: Statistics;
  /** Figure 3a: a person's shared tags, over those of either profile and over those of each. */
  overlap: { union: Distribution; each: Distribution[] };
  /** The p-values of paired t-tests of the aggregated profile's entropy against that in each system. */
  entropyTests: number[];
}

export interface Analysis {
  dataHash: string;
  systems: SystemAnalysis[];
  /** Everybody's profiles, added up over the systems. */
  aggregated: Statistics;
  /** Those with the most people first. */
  pairs: PairAnalysis[];
  /** What could not be measured, and why. */
  notes: string[];
}
