import { type Identity, personId } from '../../folksonomy/activity.ts';
import { Problem } from '../../problem.ts';
import type { App } from '../app.ts';
import { hideFromModel } from '../erasure-log.ts';
import type { Store } from '../store.ts';
import { changeControl, homeOf } from './control.ts';
import { nameEntry } from './entries.ts';
import { personKey } from './keys.ts';
import { queueRefresh } from './messages.ts';
import { type Delivery, deliver, forward, isUnwanted } from './write.ts';

/** Longer than a request can last. */
const RESUME_SECONDS = 60;

/**
 * Makes the activity of an account or a user, past and future, that of `user`. Throws a Problem when it is somebody
 * else's. False when the link was skipped, as old activity is, because one of the two has been erased.
 */
export async function linkPeople(
  store: Store,
  app: App,
  from: Identity,
  user: string,
  delivery: Delivery,
): Promise<boolean> {
  const key = personKey(app, personId(from));
  const system = 'system' in from ? from.system : undefined;
  const scope = { system: system ?? '', time: 0 };
  for (;;) {
    const [source, target] = await Promise.all([homeOf(store, app, key), homeOf(store, app, personKey(app, user))]);
    if (isUnwanted(source, scope, delivery) || isUnwanted(target, scope, delivery)) return false;
    if (source.root === target.root) {
      for (const linked of [...source.path, ...target.path]) await forward(store, app, linked);
      if (!system && source.path.length) await hideFromModel(store, app, [key]);
      return true;
    }
    if (source.root !== key) {
      // The two were not read at one moment, and the target may just have been merged into the source's user.
      if ((await homeOf(store, app, source.root)).root !== (await homeOf(store, app, target.root)).root)
        throw taken(from);
      continue;
    }

    const rank = source.control.rank + 1;
    if (target.control.rank < rank && !(await changeControl(store, app, target.root, target.control, { rank })))
      continue;
    const since = Math.max(delivery.stamp, target.since);
    await deliver(store, app, [
      { root: key, entries: [nameEntry(personId(from), scope.system, delivery.stamp)] },
      { root: target.root, entries: target.path.length ? [] : [nameEntry(user, scope.system, since)] },
    ]);
    // Should this call end between linking and forwarding, and never be repeated, that refresh forwards instead.
    await queueRefresh(store, app, [key], { delaySeconds: RESUME_SECONDS });
    await changeControl(store, app, key, source.control, { link: { into: target.root, since, system } });
  }
}

function taken(from: Identity): Problem {
  return 'user' in from
    ? new Problem(409, `User ${JSON.stringify(from.user)} has already been merged into another user.`, {
        field: 'from',
      })
    : new Problem(
        409,
        `Account ${JSON.stringify(from.account)} of ${JSON.stringify(from.system)} is linked to another user. ` +
          'Erase that system for that user to release it.',
        { field: 'account' },
      );
}
