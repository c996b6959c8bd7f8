import pMap from 'p-map';
import { chunks } from '../../core/chunks.ts';
import { Problem } from '../../core/problem.ts';
import { MAX_AHEAD_MS, parseIdentity, type Person } from '../../domain/activity.ts';
import type { Resource } from '../../domain/resource.ts';
import type { ImportRecord } from '../../importers/record.ts';
import { LIMITS } from '../../contract/limits.ts';
import { chooseCounter, tally, tallyErased } from '../../importers/report.ts';
import type { ImportReport } from '../../contract/import-report.ts';
import type { App } from '../../store/app.ts';
import { importResources, importSystems } from '../access/imports.ts';
import { linkPeople, type LinkOutcome } from '../identity/links.ts';
import { OVER_LIMIT } from '../identity/capacity.ts';
import type { Delivery } from '../identity/delivery.ts';
import { writeActivity } from '../identity/write.ts';
import { fitToMemory } from '../../store/memory.ts';
import type { Store } from '../../store/store.ts';
import type { ImportRequest } from '../../store/uploads.ts';

type LinkRecord = Extract<ImportRecord, { kind: 'link' }>;

/** A person's rows in a batch, and where the first of them is. */
interface PersonRows extends Person {
  rows: number;
  line: number;
  file?: string;
}

/** Rows that are stored together. Each person costs one write a batch, so a file in order of time needs large ones. */
export interface Batch {
  /** Whether each is private, should it be new. */
  systems: Map<string, boolean>;
  declared: Map<string, boolean>;
  people: Map<string, PersonRows>;
  resources: Resource[];
  links: LinkRecord[];
  /** Roughly the memory that it takes. */
  bytes: number;
}

/** Storing a batch takes a minute or two at most. */
export const FULL = { bytes: fitToMemory(500e6, 3008), people: fitToMemory(250_000, 3008), links: 5000 };
const OBJECT_BYTES = 150;
/** People are written in groups of about this many facts, or of a thousand people who have few. */
const [GROUP_FACTS, FACTS_PER_PERSON] = [50_000, 50];
const GROUP_LINKS = 200;
const FUTURE = 'Some times are more than a day in the future. Those rows are stored without a time.';

export function emptyBatch(): Batch {
  return { systems: new Map(), declared: new Map(), people: new Map(), resources: [], links: [], bytes: 0 };
}

export function isFull({ bytes, people, links }: Batch, full = FULL): boolean {
  return bytes >= full.bytes || people.size >= full.people || links.length >= full.links;
}

/** Links are counted when they are stored, since that may fail. */
export function addRecord(
  batch: Batch,
  record: ImportRecord,
  report: ImportReport,
  { admin, options, accepted }: ImportRequest,
): void {
  const noteSystem = (system: string, isPrivate: boolean): void => {
    if (!batch.systems.has(system)) batch.systems.set(system, isPrivate);
  };
  if ((record.kind === 'link' || record.kind === 'system') && !admin) {
    return tally(report, { ...record, kind: 'rejected', message: 'Links, merges and systems need an admin key.' });
  }
  if (record.kind === 'link') {
    if ('system' in record.from) noteSystem(record.from.system, true);
    batch.links.push(record);
    return;
  }
  tally(report, record);
  if (record.kind === 'activity') {
    const { person, facts, line, file } = record;
    noteSystem(facts[0].system, options.user !== undefined || 'account' in parseIdentity(person));
    if (!batch.people.has(person)) batch.people.set(person, { id: person, activity: [], rows: 0, line, file });
    const own = batch.people.get(person)!;
    own.activity.push(...facts);
    own.rows++;
    if (facts[0].time > accepted + MAX_AHEAD_MS && !report.notes.includes(FUTURE)) report.notes.push(FUTURE);
    batch.bytes += 2 * (person.length + facts[0].resource.length + (facts[0].text?.length ?? 0));
    for (const { tag } of facts) batch.bytes += OBJECT_BYTES + 2 * tag.length;
  } else if (record.kind === 'resource') {
    noteSystem(record.resource.system, false);
    batch.resources.push(record.resource);
    batch.bytes += 4 * (OBJECT_BYTES + JSON.stringify(record.resource).length);
  } else if (record.kind === 'system') {
    noteSystem(record.system.name, record.system.private);
    if (!batch.declared.get(record.system.name)) batch.declared.set(record.system.name, record.system.private);
  }
}

/** Storing the same batch again changes nothing. Returns the people whose profiles are now behind. */
export async function storeBatch(
  store: Store,
  app: App,
  batch: Batch,
  report: ImportReport,
  request: ImportRequest,
  position: number,
): Promise<string[]> {
  const { sequence, accepted, options } = request;
  const delivery: Delivery = { sequence, accepted, position, origin: options.user === undefined ? 'table' : 'own' };
  await importSystems(store, app, batch, sequence, report);

  // Links go before activity, which then needs no forwarding.
  for (const links of chunks(batch.links, GROUP_LINKS)) {
    const outcomes = await linkPeople(store, app, links, delivery);
    links.forEach((link, i) => tally(report, toImportRecord(link, outcomes[i])));
  }

  const first = report.counts.resources - batch.resources.length;
  await importResources(store, app, batch.resources, { sequence, time: accepted, position: first }, report);
  const groups = chunks(batch.people.values(), GROUP_FACTS, ({ activity }) => activity.length + FACTS_PER_PERSON);
  // One group is compressed while the other is being sent.
  const written = await pMap(groups, (group) => writeActivity(store, app, group, delivery), { concurrency: 2 });
  for (const fact of written.flatMap(({ skipped }) => skipped)) tallyErased(report, fact);
  for (const { id } of written.flatMap(({ refused }) => refused)) {
    if (delivery.origin === 'own') throw new Problem(413, `${OVER_LIMIT}.`);
    rejectRows(report, batch.people.get(id)!);
  }
  return written.flatMap(({ keys }) => keys);
}

/** Recounts a person's rows as rejected, and lists the first. */
function rejectRows(report: ImportReport, { activity, rows, line, file }: PersonRows): void {
  for (const fact of activity) report.counts[chooseCounter(fact)]--;
  const message = `${OVER_LIMIT}. This row and ${rows - 1} more of theirs are left out.`;
  if (report.rejected.length < LIMITS.rejectedListed) report.rejected.push({ file, line, message });
  report.counts.rejected += rows;
}

function toImportRecord(link: LinkRecord, outcome: LinkOutcome): ImportRecord {
  if (outcome === 'full') return { ...link, kind: 'rejected', message: `${OVER_LIMIT}.` };
  if (outcome !== 'taken') return outcome === 'linked' ? link : { ...link, kind: 'skipped', reason: outcome };
  const message = `The ${'account' in link.from ? 'account' : '"from" user'} already belongs to another user.`;
  return { ...link, kind: 'rejected', message };
}
