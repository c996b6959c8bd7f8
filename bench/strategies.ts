// The paper's strategies on one core: what they add to a build, and a call to each.
//   node bench/strategies.ts [--assignments N,N] [--seed N]
import { parseArgs } from 'node:util';
import { printTable } from '../cli/output.ts';
import { EVALUATED_KINDS } from '../shared/analytics/evaluation/params.ts';
import { extractProfile } from '../shared/domain/rows.ts';
import { resourceTagsArtifact, userTagsArtifact } from '../shared/model/counts.ts';
import { computePercentiles } from '../shared/core/statistics.ts';
import { PAPER_STRATEGIES } from '../shared/recommend/strategies/paper/name.ts';
import { PAPER_ARTIFACTS } from '../shared/recommend/strategies/paper/strategy.ts';
import { generateCorpus, generate, TARGET } from './generate.ts';
import { prepareServing } from './serving.ts';
import { measureCpuMs } from './timed.ts';

const PEOPLE = 200;

const { values } = parseArgs({
  options: { assignments: { type: 'string', default: '1000000,10000000' }, seed: { type: 'string', default: '2' } },
});

for (const assignments of values.assignments.split(',').map(Number)) {
  const corpus = generateCorpus(generate({ assignments, seed: Number(values.seed) }));
  const { model, ask } = prepareServing(corpus);
  console.log(`${assignments.toLocaleString('en')} assignments`);

  const built = [];
  for (const artifact of [userTagsArtifact, resourceTagsArtifact, ...PAPER_ARTIFACTS]) {
    const ms = await measureCpuMs(() => Array.fromAsync(model.systems, ({ name }) => model.artifact(artifact, name)));
    built.push([artifact.name, ms / 1000]);
  }
  printTable(['Part of a build, for both systems', 'CPU s'], built);

  const everybody = corpus.users.hashes.keys().map((user) => extractProfile(corpus, user));
  const profiles = [...everybody.filter((profile) => profile.size === 2).take(PEOPLE)];
  const newcomers = profiles.map((profile) => new Map([...profile].filter(([system]) => system !== TARGET)));
  const timeCalls = async (request: object): Promise<number[]> => {
    for (const profile of newcomers) await ask(request, profile);
    const times = [];
    for (const profile of newcomers) {
      const start = performance.now();
      await ask(request, profile);
      times.push(performance.now() - start);
    }
    const percentiles = computePercentiles(times);
    return [percentiles[50], percentiles[99]];
  };
  const calls = [];
  for (const strategy of PAPER_STRATEGIES) {
    const times = await Array.fromAsync(EVALUATED_KINDS, (kind) => timeCalls({ strategy, kind }));
    calls.push([strategy, ...times.flat()]);
  }
  printTable(['A warm call, in ms', 'Resources: median', '99th', 'Tags: median', '99th'], calls);
}
