import { find } from '../../core/strings.ts';
import { borrowedArtifact } from '../../model/borrowed.ts';
import { findEntities, fingerprintEntities } from '../../knowledge/fingerprints/fingerprint.ts';
import { openView, type ViewOptions } from '../../knowledge/fingerprints/view.ts';
import { type Corpus, unknownSystem } from '../../domain/corpus.ts';
import type { JobContext } from '../steps.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { createLazyModel } from '../../model/model.ts';
import { isPublic, MIN_PEOPLE } from '../../model/support.ts';
import { Problem } from '../../core/problem.ts';
import { formatCsv } from '../../reporting/csv.ts';
import { compareCoverage, type TopicTally } from './comparison.ts';
import { ImpactTally, MIN_OUTCOMES } from './impact.ts';
import { type Group, listPopulations, readResources, readUsers } from './members.ts';
import { MAX_SYSTEMS, type TopicsParams } from './params.ts';
import { topicsCsv } from './report.ts';
import { formatPopulation, type Population, type Topics } from './result.ts';

/** The topic that the paper breaks down. */
const USUAL_BREAKDOWN = 'Culture';
/** A result has at most this many topics in a comparison, the most covered. The CSV file has all. */
const MAX_TOPICS = 60;

interface PopulationTally {
  population: Population;
  /** How many members have an outcome. */
  outcomes: number;
  /** With fewer fingerprints than this, it has no figures. */
  least: number;
  /** By view. */
  tallies: TopicTally[];
}

type Context = JobContext<TopicsParams>;

export async function plan({ corpus, params, knowledge }: Context): Promise<Group[]> {
  for (const view of listViews(await knowledge(), params)) openView(await knowledge(), view);
  checkOutcomes(corpus, params);
  const { folksonomies } = corpus;
  const chosen = [...new Set(params.systems ?? folksonomies.map(({ name }) => name))].map((system) => {
    const found = folksonomies.find(({ name }) => name === system);
    if (!found) throw unknownSystem(system, folksonomies, 'systems');
    return found;
  });
  if (chosen.length > MAX_SYSTEMS) {
    throw new Problem(422, `Name at most ${MAX_SYSTEMS} of the app's ${chosen.length} systems.`, {
      field: 'systems',
    });
  }
  return chosen.flatMap(listPopulations);
}

export async function work(
  { corpus, params, knowledge: load }: Context,
  { system, of }: Group,
): Promise<PopulationTally> {
  const knowledge = await load();
  const drafts = listViews(knowledge, params).map((view) => {
    const { topics } = openView(knowledge, view);
    return { view, fingerprints: 0, sums: topics.map(() => 0), rated: new ImpactTally(topics.length) };
  });
  const population = { system, of, size: 0, entities: 0 };
  let outcomes = 0;
  const source = createLazyModel(corpus, load);
  const members = await (of === 'users' ? readUsers : readResources)(source, system, params);
  const borrowed = await source.artifact(borrowedArtifact);
  for (const { subject, outcome } of members) {
    const entities = findEntities(knowledge, subject, borrowed);
    population.size++;
    population.entities += entities.size;
    if (!Number.isNaN(outcome)) outcomes++;
    for (const draft of drafts) {
      const fingerprint = fingerprintEntities(knowledge, entities, draft.view);
      if (!fingerprint) continue;
      draft.fingerprints++;
      fingerprint.forEach((weight, topic) => (draft.sums[topic] += weight));
      if (!Number.isNaN(outcome)) draft.rated.add(fingerprint, outcome);
    }
  }
  // The figures of a few people in a private system would be theirs.
  const least = of === 'users' && !isPublic(source.systems, system) ? MIN_PEOPLE : 0;
  const tallies = drafts.map(({ fingerprints, sums, rated }) =>
    fingerprints < least
      ? { fingerprints: 0, sums: sums.fill(0), impact: undefined }
      : { fingerprints, sums, impact: rated.impact(least) },
  );
  return { population, outcomes, least, tallies };
}

export async function reduce(
  { corpus, params, knowledge: load, save }: Context,
  partials: PopulationTally[],
): Promise<Topics> {
  const knowledge = await load();
  const measured = partials.filter(({ population }) => population.size > 0);
  if (!measured.some(({ tallies }) => tallies[0].fingerprints)) {
    throw new Problem(422, `${knowledge.name} finds no entity in these systems. Import tags, titles or texts first.`);
  }
  const combineTallies = (limit: number): Topics => {
    const views = listViews(knowledge, params);
    const [overall, breakdown] = views.map((view, v) => {
      const tallies = measured.map((each) => each.tallies[v]);
      return compareCoverage(openView(knowledge, view).topics, tallies, limit);
    });
    return {
      knowledge: knowledge.name,
      walk: params.walk,
      populations: measured.map(({ population }) => population),
      overall,
      breakdown: breakdown && { within: views[1].within!, ...breakdown },
      notes: listNotes(corpus, params, measured),
    };
  };
  const result = combineTallies(MAX_TOPICS);
  await save('report.csv', formatCsv(topicsCsv(combineTallies(Infinity))));
  return result;
}

function listViews({ topics }: Knowledge, { walk, within: given }: TopicsParams): ViewOptions[] {
  const within = topics.find((topic) => topic.toLowerCase() === (given ?? USUAL_BREAKDOWN).toLowerCase()) ?? given;
  return within === undefined ? [{ walk }] : [{ walk }, { walk, within }];
}

function checkOutcomes({ users }: Corpus, { outcomes }: TopicsParams): void {
  if (!outcomes) return;
  const seen = new Set<string>();
  const repeated = outcomes.findIndex(({ user }) => seen.size === seen.add(user).size);
  if (repeated >= 0) {
    throw new Problem(422, `Outcome ${repeated + 1} is a second one for its user.`, { field: 'outcomes' });
  }
  if (outcomes.every(({ user }) => find(users, user) < 0)) {
    throw new Problem(422, "None of the outcomes' users has any activity in the app.", { field: 'outcomes' });
  }
}

function listNotes({ users }: Corpus, { outcomes = [] }: TopicsParams, measured: readonly PopulationTally[]): string[] {
  const unknown = outcomes.filter(({ user }) => find(users, user) < 0).length;
  const notes = measured
    .filter((each) => each.outcomes > 0 && !each.tallies[0].impact)
    .map(
      ({ population, least }) =>
        `${formatPopulation(population)}: impact needs ${Math.max(least, MIN_OUTCOMES)} members with an outcome and a fingerprint, which differ in both.`,
    );
  for (const { population, least, tallies } of measured) {
    if (least && !tallies[0].fingerprints) {
      notes.push(`${formatPopulation(population)}: a private system needs ${least} people with a fingerprint.`);
    }
  }
  if (unknown) notes.push(`${unknown} of the ${outcomes.length} outcomes are of users without activity in the app.`);
  if (!measured.some((each) => each.outcomes > 0)) {
    notes.push("Impact needs outcomes that pass the filters: resources' scores, or a value for each user.");
  }
  return notes;
}
