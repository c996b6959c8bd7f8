import type { Reason } from '../query/strategy.ts';
import type { Keyword } from './keywords.ts';
import type { LatentSpace } from './latent.ts';
import { dot } from '../../core/dense-vectors.ts';

/** The position of the largest value if it is above `least`, or -1. */
function argmax(values: number[], least: number): number {
  const most = values.reduce((a, b) => Math.max(a, b), least);
  return most > least ? values.indexOf(most) : -1;
}

/** The topic that adds most to the product of two vectors, among those that both have, if it adds over `least`. */
export function explainByTopic(topics: readonly string[], a: Float64Array, b: Float64Array, least = 0): Reason[] {
  const products = topics.map((_, topic) => Math.max(a[topic], 0) * b[topic]);
  const subject = topics[argmax(products, least)];
  return subject ? [{ kind: 'topic', text: `is also about ${subject}`, subject }] : [];
}

/** The keyword whose latent topics agree most with a resource's. */
export function explainByLatentTerm(
  { places, terms }: LatentSpace,
  keywords: Keyword[],
  embedding: Float64Array,
): Reason[] {
  const products = keywords.map(({ rows: [row], weight }) =>
    places[row] >= 0 ? weight * dot(embedding, terms, places[row]) : 0,
  );
  const word = keywords[argmax(products, 0)]?.word;
  return word ? [{ kind: 'term', text: `is on a subject close to ${word}`, subject: word }] : [];
}
