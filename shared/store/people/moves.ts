import { recordType } from '../../core/record-type.ts';
import type { App } from '../app.ts';
import { type RawItem, upgradeItem } from '../aws/item.ts';
import { nextSequence } from '../sequence.ts';
import type { Store } from '../store.ts';
import { randomId } from '../id.ts';
import { itemKey, ofKind } from './keys.ts';

// A scan of the people would miss facts that move to a key which it has passed. So a move leaves an item behind.

/** The facts of `from` were copied to `to`, and are about to be deleted. */
export interface Move {
  from: string;
  to: string;
}

const MOVE = recordType<{ to: string; sequence: number; expires: number }>('record of moved facts');

/** Longer than any export takes. */
const KEPT_SECONDS = 30 * 86_400;

export async function recordMoves(store: Store, app: App, moves: readonly Move[]): Promise<void> {
  if (!moves.length) return;
  const sequence = await nextSequence(store, app);
  const expires = Math.floor(Date.now() / 1000) + KEPT_SECONDS;
  const items = moves.map(({ from, to }) => ({ ...itemKey(app, from, 'moved', randomId()), to, sequence, expires }));
  await store.table.putAll(MOVE, items);
}

/** The moves among an id's items that came after a sequence, the earliest first. */
export function findMoves(items: readonly RawItem[], since: number): { to: string; sequence: number }[] {
  const moves = ofKind(items, 'moved').map((item) => upgradeItem(MOVE, item));
  return moves.filter(({ sequence }) => sequence > since).sort((a, b) => a.sequence - b.sequence);
}

export function listMoveItems({ table }: Store, app: App, key: string): Promise<RawItem[]> {
  const { pk, sk } = itemKey(app, key, 'moved');
  return table.listRaw(pk, { prefix: sk });
}
