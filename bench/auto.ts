// The cost of `auto` on generated data, on one core: fitting, the size of its artifacts, and calls.
//   node bench/auto.ts [--assignments N] [--seed N]
import { parseArgs } from 'node:util';
import { printTable } from '../cli/output.ts';
import { buildDefaultKnowledge } from '../infra/default-knowledge.ts';
import { pack, unpack } from '../shared/core/pack.ts';
import { sizeOf } from '../shared/core/strings.ts';
import type { Corpus } from '../shared/domain/corpus.ts';
import { EMPTY_PERSONOMY } from '../shared/domain/personomy.ts';
import { extractProfile } from '../shared/domain/rows.ts';
import type { Knowledge } from '../shared/knowledge/knowledge.ts';
import { type LazyModel, createLazyModel } from '../shared/model/model.ts';
import { resourcesArtifact, tagsArtifact } from '../shared/model/names.ts';
import { Shortlist } from '../shared/recommend/query/shortlist.ts';
import { auto } from '../shared/recommend/strategies/auto.ts';
import { AUTO_ARTIFACTS } from '../shared/recommend/artifacts.ts';
import { RANKED_KINDS } from '../shared/recommend/signals/item-stats.ts';
import { buildQuery } from '../shared/recommend/query/build-query.ts';
import type { Query } from '../shared/recommend/query/strategy.ts';
import { generateCorpus, FOREIGN, generate, TARGET } from './generate.ts';
import { measureCpuMs, measureSeconds } from './timed.ts';

const CALLS = 500;

/** The seconds include the counts that an artifact is the first to need. */
async function benchFitting(model: LazyModel): Promise<void> {
  const figures = [];
  for (const artifact of AUTO_ARTIFACTS) {
    const seconds = (await measureCpuMs(() => model.artifact(artifact, TARGET))) / 1000;
    figures.push([artifact.name, seconds, pack(await model.artifact(artifact, TARGET)).length / 1e6]);
  }
  printTable(['Artifact', 'CPU s', 'MB'], figures);
}

/** Milliseconds for a list of ten with its reasons, on the clock: a thread's CPU time ticks too coarsely. */
async function benchCalls(model: LazyModel): Promise<void> {
  const figures = [];
  for (const kind of RANKED_KINDS) {
    const ids = await model.artifact(kind === 'tags' ? tagsArtifact : resourcesArtifact, TARGET);
    const call = async (query: Query): Promise<void> => {
      const shortlist = new Shortlist(ids, 10, 0);
      const explain = await auto(model, { ...query, kind }, shortlist);
      shortlist.entries().forEach(explain);
    };
    for (const [situation, queries] of Object.entries(await makeQueries(model, model.corpus))) {
      for (const query of queries) await call(query);
      const times: number[] = [];
      for (const query of queries) times.push(1000 * (await measureSeconds(() => call(query))));
      times.sort((a, b) => a - b);
      figures.push([kind, situation, times[times.length >> 1], times[Math.floor(0.99 * times.length)]]);
    }
  }
  printTable(['Kind', 'Situation', 'Median ms', '99th percentile ms'], figures);
}

async function makeQueries(model: LazyModel, corpus: Corpus): Promise<Record<string, Query[]>> {
  const users = Array.from({ length: sizeOf(corpus.users) }, (_, user) => user).values();
  const profiles = users
    .map((user) => extractProfile(corpus, user))
    .filter((own) => own.has(FOREIGN) && own.has(TARGET));
  const ask = profiles.take(CALLS).map((own) => buildQuery(model, { system: TARGET, kind: 'resources' }, own));
  const warm = await Promise.all(ask);
  const cold = warm.map((query) => ({ ...query, own: EMPTY_PERSONOMY }));
  const picked = warm.map(({ own }, i) => ({
    ...cold[i],
    foreign: new Map(),
    picked: [...own.tags.keys()].slice(0, 3),
  }));
  return { cold, warm, picked };
}

const options = {
  assignments: { type: 'string', default: '1000000' },
  seed: { type: 'string', default: '1' },
} as const;
const { assignments, seed } = parseArgs({ options }).values;
const knowledge = unpack<Knowledge>(await buildDefaultKnowledge());
const corpus = generateCorpus(generate({ assignments: Number(assignments), seed: Number(seed) }));
const model = createLazyModel(corpus, async () => knowledge);
await benchFitting(model);
await benchCalls(model);
