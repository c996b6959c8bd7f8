import { type Figures, formatPopulation, type Topics } from './result.ts';

const NAMED = 3;
const LIST = new Intl.ListFormat('en-GB');

/** The findings about one population, in sentences. */
export function describeComparison({ populations, overall }: Topics, figures: Figures): string {
  const { population, coverage, variation, impact } = figures;
  /** The topics with the highest positive values; '' when there are none. */
  const leading = (values: number[]): string => {
    const order = [...values.keys()].filter((topic) => values[topic] > 0).sort((a, b) => values[b] - values[a]);
    return LIST.format(order.slice(0, NAMED).map((topic) => overall.topics[topic]));
  };
  const apart = leading(variation);
  const covers = `${formatPopulation(populations[population])} ${apart ? `stand out for ${apart}` : `cover ${leading(coverage)} most`}.`;
  if (!impact) return covers;

  const effects = Object.entries({ higher: 1, lower: -1 }).flatMap(([word, sign]) => {
    const topics = leading(impact.topics.map(({ share, significant }) => (significant ? sign * share : 0)));
    return topics ? `${word} with ${topics}` : [];
  });
  return `${covers} ${effects.length ? `Their outcomes are ${effects.join('; ')}.` : 'No topic has a clear impact.'}`;
}
