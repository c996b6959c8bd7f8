import { hashCorpus } from '../data-hash.ts';
import { type Corpus, unknownSystem } from '../../domain/corpus.ts';
import type { JobContext } from '../steps.ts';
import { userResourcesArtifact, userTagsArtifact } from '../../model/counts.ts';
import { createLazyModel } from '../../model/model.ts';
import { Problem } from '../../core/problem.ts';
import { analysisCsv } from './report.ts';
import { formatCsv } from '../../reporting/csv.ts';
import { type AnalyseParams, MAX_ANALYSED } from './params.ts';
import {
  aggregateSystems,
  analysePair,
  analyseSystem,
  computeStatistics,
  type SystemProfiles,
  listTaggers,
} from './profiles.ts';
import type { Analysis, PairAnalysis } from './result.ts';

/** The analysis takes less time than loading the corpus once more would, so it has no tasks. */
export async function reduce(context: JobContext<AnalyseParams>): Promise<Analysis> {
  const analysis = await analyse(context);
  await context.save('report.csv', formatCsv(analysisCsv(analysis)));
  await context.save('result.json', JSON.stringify(analysis));
  return analysis;
}

async function analyse({ corpus, params, knowledge }: JobContext<AnalyseParams>): Promise<Analysis> {
  const source = createLazyModel(corpus, knowledge);
  const notes: string[] = [];
  const systems: SystemProfiles[] = [];
  for (const name of chooseSystems(corpus, params, notes)) {
    const tags = await source.artifact(userTagsArtifact, name);
    if (tags.index.length)
      systems.push({ name, tags, resources: [await source.artifact(userResourcesArtifact, name)] });
    else notes.push(`Nobody has tags in ${JSON.stringify(name)}.`);
  }
  if (!systems.length) throw new Problem(422, 'Too little data: nobody has any tags. Import or post some first.');
  const everything = aggregateSystems(systems);
  const everybody = listTaggers(everything);
  if (everybody.length < 2) throw new Problem(422, 'Too little data: only one person has tags, and it takes two.');
  return {
    dataHash: hashCorpus(corpus),
    systems: systems.map(analyseSystem),
    aggregated: computeStatistics(everything, everybody),
    pairs: analysePairs(systems, notes),
    notes,
  };
}

function chooseSystems({ folksonomies }: Corpus, { systems }: AnalyseParams, notes: string[]): string[] {
  const known = folksonomies.toSorted((a, b) => b.rows.tag.length - a.rows.tag.length).map(({ name }) => name);
  const unknown = systems?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownSystem(unknown, folksonomies, 'systems');
  if (systems) return [...new Set(systems)];
  if (known.length > MAX_ANALYSED) {
    notes.push(`These are the ${MAX_ANALYSED} largest of ${known.length} systems. Name others to analyse them.`);
  }
  return known.slice(0, MAX_ANALYSED).sort();
}

function analysePairs(systems: readonly SystemProfiles[], notes: string[]): PairAnalysis[] {
  if (systems.length === 1) notes.push('Only one system has tags, so there is no overlap to measure.');
  const pairs: PairAnalysis[] = [];
  for (const pair of systems.flatMap((a, i) => systems.slice(i + 1).map((b) => [a, b]))) {
    const users = listTaggers(...pair);
    const names = pair.map(({ name }) => JSON.stringify(name)).join(' and ');
    const few = users.length ? 'Only one person' : 'Nobody';
    if (users.length >= 2) pairs.push(analysePair(pair, users));
    else notes.push(`${few} has tags in both ${names}: too little data to compare them.`);
  }
  return pairs.sort((a, b) => b.aggregated.users - a.aggregated.users);
}
