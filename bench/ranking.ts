// Exact cosine top 10 beside Lucene, on one core. Needs Java and Debian's liblucene8-java, or LUCENE_DIR.
//   node bench/ranking.ts [--assignments N] [--seed N]
import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { printTable } from '../cli/output.ts';
import { rowColumns, readRow, type SparseMatrix, transpose } from '../shared/core/sparse-matrix.ts';
import { sizeOf, stringAt } from '../shared/core/strings.ts';
import { EMPTY_PERSONOMY } from '../shared/domain/personomy.ts';
import { resourceTagsArtifact, userTagsArtifact } from '../shared/model/counts.ts';
import { normaliseL2, type SparseVector, toVector } from '../shared/core/sparse-vector.ts';
import { resourcePostingsArtifact, tagCountsArtifact } from '../shared/recommend/strategies/paper/counts.ts';
import { generateCorpus, generate, TARGET } from './generate.ts';
import { ROUNDS, runPeer } from './lucene.ts';
import { prepareServing } from './serving.ts';
import { measureCpuMs } from './timed.ts';

const [QUERIES, PROFILE_SIZE, LIMIT] = [100, 50, 10];
/** How many answers are checked against brute force, which is slow. */
const CHECKED = 25;

const { values } = parseArgs({
  options: { assignments: { type: 'string', default: '10000000' }, seed: { type: 'string', default: '2' } },
});
const corpus = generateCorpus(generate({ assignments: Number(values.assignments), seed: Number(values.seed) }));
const { model, ask } = prepareServing(corpus);
const resources = await model.artifact(resourceTagsArtifact, TARGET);
const { taggers, users } = await model.artifact(tagCountsArtifact, TARGET);

const counts = commonestTags(await model.artifact(userTagsArtifact, TARGET));
const profiles = counts.map((own) => {
  const tags = new Map(own.map(([tag, count]) => [stringAt(corpus.tags, tag), count]));
  return new Map([[TARGET, { ...EMPTY_PERSONOMY, tags }]]);
});
const vectors = {
  tf: counts.map((own) => toUnitVector(own, () => 1)),
  tfidf: counts.map((own) => toUnitVector(own, (tag) => Math.log(taggers / users[tag]))),
};
const lucene = runLucene(transpose(await model.artifact(resourcePostingsArtifact, TARGET)), vectors);

const rows = [];
for (const [set, [scheme, queries]] of Object.entries(vectors).entries()) {
  const [exhaustive, wand, ...bestScores] = lucene[set];
  const request = { strategy: `own:${scheme}@own`, limit: LIMIT };
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push(await measureCpuMs(() => Array.fromAsync(profiles, (profile) => ask(request, profile))));
  }
  for (const [q, profile] of profiles.entries()) {
    const scores = (await ask(request, profile)).items.map(({ score }) => score);
    // FeatureField keeps 9 bits of a weight.
    assert(Math.abs(scores[0] - bestScores[q]) < 0.01, 'Lucene was given another task');
    if (q >= CHECKED) continue;
    bruteForce(resources, queries[q]).forEach((score, i) =>
      assert(Math.abs(score - scores[i]) < 1e-6, 'A wrong score'),
    );
  }
  const tagprint = Math.min(...rounds) / profiles.length;
  rows.push([scheme, tagprint, exhaustive, wand, Math.min(exhaustive, wand) / tagprint]);
}
console.log(`CPU ms a query, over ${sizeOf(resources).toLocaleString('en')} resources. Tagprint's is the whole call.`);
printTable(['Weights', 'Tagprint', 'Lucene, exhaustive', 'Lucene, WAND', "Times Lucene's rate"], rows);

/** The 50 commonest tags of the first people who have that many, with their counts. */
function commonestTags(people: SparseMatrix): [number, number][][] {
  const having = people.start.keys().filter((user) => rowColumns(people, user).length >= PROFILE_SIZE);
  return Array.from(having.take(QUERIES), (user) =>
    [...readRow(people, user)].sort((a, b) => b[1] - a[1]).slice(0, PROFILE_SIZE),
  );
}

function toUnitVector(own: [number, number][], idf: (tag: number) => number): SparseVector {
  const weights = own.map(([tag, count]) => count * idf(tag));
  return normaliseL2(
    toVector(
      own.map(([tag]) => tag),
      weights,
    ),
  );
}

function bruteForce({ start, index, value, columns }: SparseMatrix, query: SparseVector): Float64Array {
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

function runLucene(resources: SparseMatrix, sets: Record<string, SparseVector[]>): number[][] {
  const encode = (vectors: Iterable<SparseVector>): Float32Array => {
    const numbers: number[] = [];
    for (const { index, value } of vectors) {
      numbers.push(index.length);
      for (let i = 0; i < index.length; i++) numbers.push(index[i], value[i]);
    }
    return new Float32Array(numbers);
  };
  const vectorAt = (row: number): SparseVector =>
    toVector(rowColumns(resources, row), resources.value.subarray(resources.start[row], resources.start[row + 1]));
  const rows = resources.start.keys().take(sizeOf(resources));
  const files = {
    resources: encode(rows.map(vectorAt)),
    ...Object.fromEntries(Object.entries(sets).map(([name, queries]) => [name, encode(queries)])),
  };
  return runPeer('RankingPeer', files, [`${ROUNDS}`, ...Object.keys(sets)]);
}
