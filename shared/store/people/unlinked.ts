import type { App } from '../app.ts';
import type { Store } from '../store.ts';
import { type ResolvedIdentity, resolveIdentities } from './control.ts';
import type { StoredFact } from './facts.ts';
import { personKey } from './keys.ts';

/** The accounts behind a root's facts that no longer lead to it. A write that raced with an unlink leaves such facts. */
export async function findUnlinked(
  store: Store,
  app: App,
  root: string,
  facts: readonly StoredFact[],
): Promise<Map<string, ResolvedIdentity>> {
  const accounts = new Set<string>();
  for (const { account } of facts) if (account) accounts.add(account);
  const others = [...accounts].filter((account) => personKey(app, account) !== root);
  const keys = others.map((account) => personKey(app, account));
  const identities = await resolveIdentities(store, app, keys);
  return new Map(others.flatMap((account, i) => (identities[i].root === root ? [] : [[account, identities[i]]])));
}
