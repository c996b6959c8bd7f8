import type { ImportReport } from '../../contract/import-report.ts';
import type { App } from '../../store/app.ts';
import type { Acceptance } from '../../store/catalogue.ts';
import type { Store } from '../../store/store.ts';
import { declareSystem, ensureSystems } from '../../store/systems.ts';
import { type GivenResource, readWithheld, resourceKey, storeResources } from '../catalogue/visibility.ts';

// A file may be older than a decision to take something away, and must not undo it.

interface NamedSystems {
  /** Whether each is private, should it be new. */
  systems: ReadonlyMap<string, boolean>;
  /** Those of them that have a line of their own. */
  declared: ReadonlyMap<string, boolean>;
}

/** A file can make a system private, and never public. */
export async function importSystems(
  store: Store,
  app: App,
  { systems, declared }: NamedSystems,
  sequence: number,
  report: ImportReport,
): Promise<void> {
  const named = Array.from(systems, ([name, isPrivate]) => ({ name, private: declared.get(name) ?? isPrivate }));
  for (const { name, private: isPrivate } of await ensureSystems(store, app, named, sequence)) {
    if (!isPrivate && declared.get(name)) await declareSystem(store, app, { name, private: true }, sequence);
    if (isPrivate && declared.get(name) === false)
      addNote(report, `The system ${JSON.stringify(name)} ${STAYS_PRIVATE}`);
  }
}

/** A row is as old as its `added`, which an export always gives, or else as its upload. It cannot undo what came later. */
export async function importResources(
  store: Store,
  app: App,
  rows: readonly GivenResource[],
  acceptance: Acceptance,
  report: ImportReport,
): Promise<void> {
  if (!rows.length) return;
  const { sequence, time } = acceptance;
  const withheld = await readWithheld(store, app);
  const resources = rows.flatMap((row) => {
    const state = withheld.get(resourceKey(row));
    if (!state || state.sequence === sequence) return row;
    // A file that withheld the resource may have given the same `added` as every older one.
    const isNewer = time >= state.added && (row.added ?? Infinity) > state.added;
    if (state.sequence < sequence && isNewer) return row;
    const wouldShow = state.deleted ? !row.deleted : row.hidden === false;
    if (wouldShow) addNote(report, state.deleted ? STAYS_DELETED : STAYS_HIDDEN);
    if (state.deleted) return [];
    // A row that withholds it too must not move the date of the hiding back.
    return row.deleted ? { ...row, added: state.added } : { ...row, hidden: undefined };
  });
  await storeResources(store, app, resources, acceptance, (key) => withheld.has(key));
}

const STAYS_PRIVATE =
  'stays private, although the file has it as public. "tagprint systems set NAME --public" or PUT /v1/systems changes that.';
const STAYS_DELETED =
  'Some resources stay deleted, because their rows are older than the deletion. To bring one back, post it, or import it without "added".';
const STAYS_HIDDEN =
  'Some resources stay hidden, because their rows are older than the hiding. To show one, post it with "hidden": false, or import that without "added".';

function addNote({ notes }: ImportReport, note: string): void {
  if (!notes.includes(note)) notes.push(note);
}
