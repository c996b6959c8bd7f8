import { hash } from 'node:crypto';
import * as z from 'zod';
import { pack, unpackRecord } from '../core/pack.ts';
import { LaterVersion } from '../core/record-type.ts';
import { sizeOf } from '../core/strings.ts';
import { Problem } from '../core/problem.ts';
import { type Knowledge, KNOWLEDGE } from './knowledge.ts';
import { CASINGS } from './passage.ts';
import { MAX_TOPICS } from './topic-map.ts';

/** Gives a knowledge base its id. */
export function withContentId(content: Omit<Knowledge, 'id'>): Knowledge {
  return { id: hash('sha256', pack(content)).slice(0, 20), ...content };
}

const [bytes, integers, reals] = [z.instanceof(Uint8Array), z.instanceof(Uint32Array), z.instanceof(Float32Array)];
const risesTo = (start: Uint32Array, end: number): boolean =>
  start.at(-1) === end && start.every((at, i) => !i || start[i - 1] <= at);

const strings = z
  .object({ bytes: z.instanceof(Buffer), start: integers })
  .refine((list) => risesTo(list.start, list.bytes.length));
// A look-up stops only at an empty slot, so there must be one.
const dictionary = strings.and(
  z.object({
    hashes: integers,
    slots: integers.refine((slots) => Number.isInteger(Math.log2(slots.length)) && slots.includes(0)),
  }),
);
const sparse = z
  .object({ start: integers, index: integers, value: reals, columns: z.int() })
  .refine(({ start, index, columns }) => risesTo(start, index.length) && index.every((column) => column < columns));

const shape = z
  .object({
    id: z.string(),
    name: z.string().max(256),
    topics: z.array(z.string()).max(MAX_TOPICS),
    roots: z.array(z.array(z.int().min(0))),
    titles: strings,
    graph: z.object({ categories: strings, subcategories: sparse, filed: sparse }),
    reach: z.object({ distances: bytes, shares: z.array(z.number().min(0).max(1)) }),
    phrases: z.object({ words: dictionary, longer: sparse, senses: sparse, linkProbability: reals, stems: dictionary }),
    neighbours: sparse,
    isDamped: z.boolean(),
  })
  .refine(({ topics, roots, titles, graph, reach, phrases, neighbours }) =>
    [
      [topics.length, roots.length, reach.shares.length],
      [sizeOf(titles), sizeOf(graph.filed), sizeOf(neighbours), neighbours.columns, phrases.senses.columns],
      [sizeOf(graph.categories), sizeOf(graph.subcategories), graph.subcategories.columns, graph.filed.columns],
      [sizeOf(graph.categories) * topics.length, reach.distances.length],
      [sizeOf(phrases.longer), sizeOf(phrases.senses), phrases.linkProbability.length / CASINGS],
    ].every((sizes) => new Set(sizes).size === 1),
  );

/** Reads a knowledge base that came from outside, and refuses one that is damaged or is something else. */
export function parseKnowledge(packed: Uint8Array): Knowledge {
  try {
    const knowledge = unpackRecord(KNOWLEDGE, packed);
    shape.parse(knowledge);
    const { id, ...content } = knowledge;
    if (withContentId(content).id !== id) throw new Error('The id is not that of the content');
    return knowledge;
  } catch (cause) {
    if (cause instanceof LaterVersion) throw cause;
    throw new Problem(400, 'This is not a whole knowledge base as `tagprint knowledge build` makes it.', { cause });
  }
}
