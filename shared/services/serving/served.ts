import { assemble } from '../../domain/assemble.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import { type LiveModel, overlayChanges } from '../../model/live.ts';
import { createLazyModel, UnavailableArtifact } from '../../model/model.ts';
import { Problem } from '../../core/problem.ts';
import type { App } from '../../store/app.ts';
import { loadKnowledge } from '../../store/knowledge.ts';
import { cachedLog, type Served } from '../../store/log.ts';
import { personKey } from '../../store/people/keys.ts';
import { isPublic } from '../../model/support.ts';
import { openSnapshot, UnreadableSnapshot } from '../../store/snapshot.ts';
import { type ModelPointer, readState, type State } from '../../store/state.ts';
import type { Store } from '../../store/store.ts';
import { rebuildIfOutdated } from '../builds/outdated.ts';
import { requestBuild } from '../builds/schedule.ts';

const lives = new WeakMap<Served, LiveModel>();
const reported = new WeakSet<Served>();
/** By app: the build version of the model whose manifest this function last checked. */
const checked = new Map<string, number>();

/** Runs `use` on the model that is being served, with the changes since its build laid over it. */
export async function withModel<T>(
  store: Store,
  app: App,
  use: (live: LiveModel) => Promise<T>,
  served?: Served,
): Promise<T> {
  const cached = served ?? (await cachedLog(store, app));
  const { model } = cached.state;
  await checkManifest(store, app, cached.state);
  try {
    if (!lives.has(cached)) lives.set(cached, openLiveModel(store, app, cached, model));
    return await use(lives.get(cached)!);
  } catch (error) {
    // Until it is rebuilt, a model that this code cannot use at all is like that of an app before its first build.
    if (error instanceof UnavailableArtifact) return use(openLiveModel(store, app, cached));
    // What was not found may have arrived, and a snapshot may have been replaced, since the state was cached.
    const isUnreadable = error instanceof UnreadableSnapshot;
    if (!isUnreadable && !(error instanceof Problem && error.status === 404)) throw error;
    const latest = await cachedLog(store, app, await readState(store, app));
    if (latest !== cached) return withModel(store, app, use, latest);
    if (!isUnreadable) throw error;
    if (!reported.has(cached)) await requestBuild(store, app);
    reported.add(cached);
    throw new Problem(503, 'The model cannot be read, and is being built again.', { retryAfter: 5, cause: error });
  }
}

/** Asks for an outdated model to be rebuilt, once. A build that has failed is left to the sweep. */
async function checkManifest(store: Store, app: App, { model, builds }: State): Promise<void> {
  if (!model || checked.get(app.id) === model.buildVersion) return;
  if ((builds.failed?.buildVersion ?? 0) > model.buildVersion) return;
  try {
    await rebuildIfOutdated(store, app, model);
    checked.set(app.id, model.buildVersion);
  } catch {
    // The request can be answered all the same. The next one asks again, and the sweep reports a lasting failure.
  }
}

/** A system that was deleted after the build is not the one of that name now. */
function withoutDropped(model: ModelPointer, { dropped }: State): ModelPointer {
  const isDropped = (name: string): boolean => (dropped.get(name) ?? 0) > model.sequence;
  return { ...model, systems: model.systems.filter(({ name }) => !isDropped(name)) };
}

/** The systems that were public at the build, and have since been made private or deleted. */
function listWithdrawn(model: ModelPointer, state: State): string[] {
  const kept = withoutDropped(model, state).systems;
  return model.systems
    .filter((system) => !system.private && !(kept.includes(system) && isPublic(state.systems, system.name)))
    .map(({ name }) => name);
}

function openLiveModel(store: Store, app: App, { state, log }: Served, model?: ModelPointer): LiveModel {
  const knowledge = (): Promise<Knowledge> => loadKnowledge(store, app, state.model?.knowledge);
  const snapshot = model
    ? openSnapshot(store, app, withoutDropped(model, state), knowledge, listWithdrawn(model, state))
    : createLazyModel(assemble([], [], []), knowledge);
  const toKey = (person: string): string => personKey(app, person);
  const isErased = (person: string): boolean => log.hidden.size > 0 && log.hidden.has(toKey(person));
  const erasures = { people: log.erased, toKey };
  return overlayChanges(snapshot, { systems: state.systems, changes: log.changes, isErased, erasures });
}
