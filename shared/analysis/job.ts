import { dataHashOf } from '../evaluation/data-hash.ts';
import { type Corpus, unknownSystem } from '../folksonomy/corpus.ts';
import type { Job, JobContext } from '../jobs/job.ts';
import { userResourcesPart, userTagsPart } from '../model/counts.ts';
import { sourceOf } from '../model/model.ts';
import { Problem } from '../problem.ts';
import { analysisCsv, analysisReport } from '../reports/analysis.ts';
import { saveReport } from '../reports/files.ts';
import { type AnalyseParams, MAX_ANALYSED } from './params.ts';
import { aggregateOf, analysePair, analyseSystem, statisticsOf, type SystemProfiles, usersOf } from './profiles.ts';
import type { Analysis, PairAnalysis } from './result.ts';

/** Section 3 of Abel et al.: what do people's profiles look like, in each system and across them? */
export const analyseJob: Job<AnalyseParams, never, never, Analysis> = {
  // It takes less time than loading the corpus once more would, so there is nothing to fan out.
  plan: () => [],
  work: (_context, task) => task,
  async reduce(context) {
    const analysis = await analyse(context);
    await saveReport(context.save, analysisReport(analysis), analysisCsv(analysis));
    await context.save('result.json', JSON.stringify(analysis));
    return analysis;
  },
};

async function analyse({ corpus, params, knowledge }: JobContext<AnalyseParams>): Promise<Analysis> {
  const source = sourceOf(corpus, knowledge);
  const notes: string[] = [];
  const systems: SystemProfiles[] = [];
  for (const name of namesOf(corpus, params, notes)) {
    const tags = await source.part(userTagsPart, name);
    if (tags.index.length) systems.push({ name, tags, resources: [await source.part(userResourcesPart, name)] });
    else notes.push(`Nobody has tags in ${JSON.stringify(name)}.`);
  }
  if (!systems.length) throw new Problem(422, 'Too little data: nobody has any tags. Import or post some first.');
  const everything = aggregateOf(systems);
  const everybody = usersOf(everything);
  if (everybody.length < 2) throw new Problem(422, 'Too little data: only one person has tags, and it takes two.');
  return {
    dataHash: dataHashOf(corpus),
    systems: systems.map(analyseSystem),
    aggregated: statisticsOf(everything, everybody),
    pairs: pairsOf(systems, notes),
    notes,
  };
}

function namesOf({ folksonomies }: Corpus, { systems }: AnalyseParams, notes: string[]): string[] {
  const known = folksonomies.toSorted((a, b) => b.rows.tag.length - a.rows.tag.length).map(({ name }) => name);
  const unknown = systems?.find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownSystem(unknown, folksonomies, 'systems');
  if (systems) return [...new Set(systems)];
  if (known.length > MAX_ANALYSED) {
    notes.push(`These are the ${MAX_ANALYSED} largest of ${known.length} systems. Name others to analyse them.`);
  }
  return known.slice(0, MAX_ANALYSED).sort();
}

function pairsOf(systems: readonly SystemProfiles[], notes: string[]): PairAnalysis[] {
  if (systems.length === 1) notes.push('Only one system has tags, so there is no overlap to measure.');
  const pairs: PairAnalysis[] = [];
  for (const pair of systems.flatMap((a, i) => systems.slice(i + 1).map((b) => [a, b]))) {
    const users = usersOf(...pair);
    const names = pair.map(({ name }) => JSON.stringify(name)).join(' and ');
    const few = users.length ? 'Only one person' : 'Nobody';
    if (users.length >= 2) pairs.push(analysePair(pair, users));
    else notes.push(`${few} has tags in both ${names}: too little data to compare them.`);
  }
  return pairs.sort((a, b) => b.aggregated.users - a.aggregated.users);
}
