import pMap from 'p-map';
import { type Identity, personId } from '../../domain/activity.ts';
import type { App } from '../../store/app.ts';
import { hideFromModel } from '../../store/log.ts';
import type { Store } from '../../store/store.ts';
import { changeControl, CONCURRENCY, type ResolvedIdentity, resolveIdentities } from '../../store/people/control.ts';
import { nameFact } from '../../store/people/facts.ts';
import { personKey } from '../../store/people/keys.ts';
import { queueRefresh } from '../../store/people/refresh-queue.ts';
import { fitTogether } from './capacity.ts';
import { type Delivery, isUnwanted } from './delivery.ts';
import { forward, putFacts } from './forward.ts';

/** Makes the activity of an account or a user, past and future, that of `user`. */
export interface IdentityLink {
  from: Identity;
  user: string;
}

/**
 * `taken` when `from` is somebody else's, `full` when the two would hold too much, and `erased` when the link is skipped
 * as an erased person's old activity is, or has been undone since it was accepted.
 */
export type LinkOutcome = 'linked' | 'taken' | 'full' | 'erased';

/** A link, and where its two ends were last seen. */
interface Attempt {
  link: IdentityLink;
  key: string;
  /** An account's system, or '' for a merge. */
  system: string;
  source: ResolvedIdentity;
  target: ResolvedIdentity;
}

/** Whether the source has been erased, has the target's root, has another's, or is a root itself. */
type LinkState = 'erased' | 'joined' | 'elsewhere' | 'free';

/** Longer than a request can last. */
export const RESUME_SECONDS = 60;

/** Each round reads both ends of the open links, and finishes or makes them. Of two for one id the first counts. */
export async function linkPeople(
  store: Store,
  app: App,
  links: readonly IdentityLink[],
  delivery: Delivery,
): Promise<LinkOutcome[]> {
  const outcomes = new Map<IdentityLink, LinkOutcome>();
  for (let open = links; open.length; open = open.filter((link) => !outcomes.has(link))) {
    const attempts = await readAttempts(store, app, open);
    const byState = Map.groupBy(attempts, (attempt) => classifyAttempt(attempt, delivery));
    for (const { link } of byState.get('erased') ?? []) outcomes.set(link, 'erased');
    for (const { link } of await finish(store, app, byState.get('joined') ?? [])) outcomes.set(link, 'linked');
    const [free, elsewhere = []] = [byState.get('free'), byState.get('elsewhere')];
    // A link is refused last, because the others may yet bring its ends together.
    if (!free) for (const { link } of await stillApart(store, app, elsewhere)) outcomes.set(link, 'taken');
    const next = independent(free ?? []);
    for (const { link, source, target } of next) {
      if (!(await fitTogether(store, app, source, target))) outcomes.set(link, 'full');
    }
    await join(
      store,
      app,
      next.filter(({ link }) => !outcomes.has(link)),
      delivery,
    );
  }
  return links.map((link) => outcomes.get(link)!);
}

async function readAttempts(store: Store, app: App, links: readonly IdentityLink[]): Promise<Attempt[]> {
  const keys = links.flatMap(({ from, user }) => [personKey(app, personId(from)), personKey(app, user)]);
  const identities = await resolveIdentities(store, app, keys);
  return links.map((link, i) => {
    const system = 'system' in link.from ? link.from.system : '';
    return { link, key: keys[2 * i], system, source: identities[2 * i], target: identities[2 * i + 1] };
  });
}

function classifyAttempt({ key, system, source, target }: Attempt, delivery: Delivery): LinkState {
  // An account that one user's erasure of its system released may be another's. The old link is stopped at its target.
  const erasures = source.erasures.map((erasure) => (erasure.system ? { ...erasure, time: 0 } : erasure));
  if ([{ erasures }, target].some((end) => isUnwanted(end, { system, time: 0 }, delivery))) return 'erased';
  if (source.root === target.root) return 'joined';
  if (source.root === key && delivery.sequence < (source.control.unlinked?.sequence ?? 0)) return 'erased';
  return source.root === key ? 'free' : 'elsewhere';
}

async function finish(store: Store, app: App, joined: Attempt[]): Promise<Attempt[]> {
  await forward(store, app, [...new Set(joined.flatMap(({ source, target }) => [...source.path, ...target.path]))]);
  const merged = joined.filter(({ system, source }) => !system && source.path.length).map(({ key }) => key);
  if (merged.length) await hideFromModel(store, app, merged);
  return joined;
}

const toRoot = ({ root }: ResolvedIdentity): string => root;

/** The two ends were not read at one moment, and the target may just have been merged into the source's user. */
async function stillApart(store: Store, app: App, attempts: Attempt[]): Promise<Attempt[]> {
  const reread = (identities: ResolvedIdentity[]): Promise<ResolvedIdentity[]> =>
    resolveIdentities(store, app, identities.map(toRoot));
  const sources = await reread(attempts.map(({ source }) => source));
  const targets = await reread(attempts.map(({ target }) => target));
  return attempts.filter((_, i) => sources[i].root !== targets[i].root);
}

/**
 * Links that would change one another's control items take turns, or a cycle of them would fail for ever. So do large
 * sources of one target, each of which has to fit.
 */
function independent(attempts: Attempt[]): Attempt[] {
  const [sources, targets] = [new Set<string>(), new Set<string>()];
  return attempts.filter(({ key, source, target }) => {
    const waits = source.control.size !== undefined && targets.has(target.root);
    const isFree = !waits && !sources.has(key) && !targets.has(key) && !sources.has(target.root);
    sources.add(key);
    if (isFree) targets.add(target.root);
    return isFree;
  });
}

/** The next round shows which of them came about. */
async function join(store: Store, app: App, attempts: Attempt[], { sequence, origin }: Delivery): Promise<void> {
  const isRanked = await pMap(attempts, (attempt) => rankAbove(store, app, attempt), CONCURRENCY);
  const ready = attempts.filter((_, i) => isRanked[i]);
  const linkSequence = (target: ResolvedIdentity): number => Math.max(sequence, target.since);
  const names = ready.flatMap(({ link, key, system, target }) => [
    { root: key, facts: [nameFact(personId(link.from), system, sequence)] },
    { root: target.root, facts: target.path.length ? [] : [nameFact(link.user, system, linkSequence(target))] },
  ]);
  await putFacts(store, app, names);
  // A request may end between linking and forwarding and, unlike an import, never be repeated. A refresh forwards then.
  const resumed = origin === 'table' ? [] : ready.map(({ key }) => key);
  await queueRefresh(store, app, resumed, { delaySeconds: RESUME_SECONDS });
  const setLink = ({ key, system, source, target }: Attempt): Promise<boolean> =>
    changeControl(store, app, key, source.control, {
      link: { into: target.root, since: linkSequence(target), system: system || undefined },
    });
  await pMap(ready, setLink, CONCURRENCY);
}

/** Nothing is ever linked to an account, so only merges could form a cycle. */
async function rankAbove(store: Store, app: App, { system, source, target }: Attempt): Promise<boolean> {
  const rank = source.control.rank + 1;
  if (system || target.control.rank >= rank) return true;
  return changeControl(store, app, target.root, target.control, { rank });
}
