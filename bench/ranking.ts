// Exact cosine top 10 beside Lucene, on one core. Needs Java and Debian's liblucene8-java, or LUCENE_DIR.
//   node bench/ranking.ts [--assignments N] [--seed N]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { columnsOf, rowOf, type Sparse, transpose } from '../shared/arrays/sparse.ts';
import { sizeOf } from '../shared/arrays/strings.ts';
import type { Corpus } from '../shared/folksonomy/corpus.ts';
import { resourceTagsPart, userTagsPart } from '../shared/model/counts.ts';
import { sourceOf } from '../shared/model/model.ts';
import { resourcesPart } from '../shared/model/names.ts';
import { lengthOf, offerCosines, type Vector, vectorOf } from '../shared/ranking/cosine.ts';
import { type Entry, Shortlist } from '../shared/ranking/shortlist.ts';
import { resourcePostingsPart, tagCountsPart } from '../shared/strategies/paper/counts.ts';
import { corpusOf, generate, TARGET } from './generate.ts';
import { ROUNDS, runPeer, time } from './lucene.ts';

const [QUERIES, PROFILE_SIZE, LIMIT] = [200, 50, 10];
/** How many answers are checked against brute force, which is slow. */
const CHECKED = 50;

export interface RankingFigures {
  weights: string;
  /** CPU milliseconds a query. */
  tagprint: number;
  luceneExhaustive: number;
  luceneWand: number;
  timesLucene: number;
}

export async function benchRanking(corpus: Corpus): Promise<RankingFigures[]> {
  const source = sourceOf(corpus, () => Promise.reject(new Error('Ranking needs no knowledge base')));
  const ids = await source.part(resourcesPart, TARGET);
  const postings = await source.part(resourcePostingsPart, TARGET);
  const resources = await source.part(resourceTagsPart, TARGET);
  const people = await source.part(userTagsPart, TARGET);
  const { taggers, users } = await source.part(tagCountsPart, TARGET);
  const sets = {
    tf: profilesOf(people, () => 1),
    tfidf: profilesOf(people, (tag) => Math.log(taggers / users[tag])),
  };
  const rank = (query: Vector): Entry[] => {
    const shortlist = new Shortlist(ids, LIMIT, 0);
    offerCosines(postings, query, shortlist);
    return shortlist.entries();
  };

  const lucene = runLucene(transpose(postings), sets);
  return Object.entries(sets).map(([weights, queries], set) => {
    const [luceneExhaustive, luceneWand, ...bestScores] = lucene[set];
    const tagprint = time(() => queries.forEach(rank)) / queries.length;
    queries.forEach((query, q) => {
      const scores = rank(query).map(({ score }) => score);
      // FeatureField keeps 9 bits of a weight.
      assert(Math.abs(scores[0] - bestScores[q]) < 0.01, 'Lucene was given another task');
      if (q >= CHECKED) return;
      bruteForce(resources, query).forEach((score, i) =>
        assert(Math.abs(score - scores[i]) < 1e-6, 'A score is wrong'),
      );
    });
    const timesLucene = Math.min(luceneExhaustive, luceneWand) / tagprint;
    return { weights, tagprint, luceneExhaustive, luceneWand, timesLucene };
  });
}

/** The 50 commonest tags of the first people who have that many, as vectors of length 1. */
function profilesOf(people: Sparse, idf: (tag: number) => number): Vector[] {
  const users = people.start.keys().filter((user) => columnsOf(people, user).length >= PROFILE_SIZE);
  return Array.from(users.take(QUERIES), (user) => {
    const commonest = [...rowOf(people, user)].sort((a, b) => b[1] - a[1]).slice(0, PROFILE_SIZE);
    const weights = commonest.map(([tag, count]) => count * idf(tag));
    return { index: commonest.map(([tag]) => tag), value: weights.map((weight) => weight / lengthOf(weights)) };
  });
}

function bruteForce({ start, index, value, columns }: Sparse, query: Vector): Float64Array {
  const weights = new Float64Array(columns);
  for (let i = 0; i < query.index.length; i++) weights[query.index[i]] = query.value[i];
  const cosines = new Float64Array(start.length - 1).map((_, resource) => {
    let [product, squares] = [0, 0];
    for (let i = start[resource]; i < start[resource + 1]; i++) {
      product += value[i] * weights[index[i]];
      squares += value[i] ** 2;
    }
    return product && product / Math.sqrt(squares);
  });
  return cosines.sort().subarray(-LIMIT).reverse();
}

function runLucene(resources: Sparse, sets: Record<string, Vector[]>): number[][] {
  const encode = (vectors: Iterable<Vector>): Float32Array => {
    const numbers: number[] = [];
    for (const { index, value } of vectors) {
      numbers.push(index.length);
      for (let i = 0; i < index.length; i++) numbers.push(index[i], value[i]);
    }
    return new Float32Array(numbers);
  };
  const rows = resources.start.keys().take(sizeOf(resources));
  const files = {
    resources: encode(rows.map((row) => vectorOf(rowOf(resources, row)))),
    ...Object.fromEntries(Object.entries(sets).map(([name, queries]) => [name, encode(queries)])),
  };
  return runPeer('RankingPeer', files, [`${ROUNDS}`, ...Object.keys(sets)]);
}

if (import.meta.main) {
  const { values } = parseArgs({
    options: { assignments: { type: 'string', default: '10000000' }, seed: { type: 'string', default: '2' } },
  });
  const world = generate({ assignments: Number(values.assignments), seed: Number(values.seed) });
  console.table(await benchRanking(corpusOf(world)));
}
