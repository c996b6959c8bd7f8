import type { EventEmitter } from 'node:events';
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { receiptsPartition } from '../../shared/store/receipts.ts';

interface Operation {
  type: 'put' | 'del';
  value?: { pk?: { S: string } };
}

/** What is used of dynalite's classic-level database. */
export interface Level extends EventEmitter {
  location: string;
  hooks: { prewrite: { add(hook: (operation: Operation) => void): void } };
  attachResource(iterator: object): void;
  detachResource(iterator: object): void;
  put(key: string, value: unknown): Promise<void>;
  compactRange(from: string, to: string): Promise<void>;
  open(): Promise<void>;
}

const [FIRST_KEY, LAST_KEY] = [' ', '\uffff'];
const RECEIPTS = receiptsPartition({ id: '' });
const QUIET_MS = 1000;

/** An erasure also overwrites items, and ends by updating its receipt. */
const isErasing = ({ type, value }: Operation): boolean => type === 'del' || Boolean(value?.pk?.S.endsWith(RECEIPTS));

/**
 * LevelDB keeps deleted and overwritten values in its files until it compacts them. This compacts it in the background
 * after deletions, for at most a tenth of the time. A marker file says that nothing is left, so that a start or a stop
 * has work only after a recent deletion. Returns the function that finishes the work once requests have ceased.
 */
export function purgeAfterDeletions(db: Level): () => Promise<void> {
  const marker = join(db.location, 'purged');
  const iterators = trackIterators(db);
  let isMarked = existsSync(marker);
  let isDue = !isMarked;
  let pauseMs = QUIET_MS;
  let timer: NodeJS.Timeout | undefined;
  let isPurging = false;
  // Compaction keeps what an open iterator can still see.
  const isBusy = (): boolean => isPurging || iterators.size > 0;

  async function purge(): Promise<void> {
    if (!isDue) return;
    [isDue, isPurging] = [false, true];
    const start = performance.now();
    await compact(db);
    pauseMs = Math.max(QUIET_MS, 10 * (performance.now() - start));
    [isMarked, isPurging] = [!isDue, false];
    if (isMarked) writeFileSync(marker, '');
  }

  function purgeSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(() => (isBusy() ? purgeSoon() : void purge()), pauseMs);
  }

  function note(operation: Operation): void {
    if (!isErasing(operation)) return;
    if (isMarked) rmSync(marker, { force: true });
    [isMarked, isDue] = [false, true];
    purgeSoon();
  }

  // Before a write, in case of a kill, and after it, in case a purge began meanwhile.
  db.hooks.prewrite.add(note);
  db.on('write', (operations: Operation[]) => operations.forEach(note));
  void purge();

  return async () => {
    while (isBusy()) await sleep(5);
    clearTimeout(timer);
    await purge();
    await flush(db);
  };
}

/** Writing the log out keeps every version of a key. Those go only when a later file overlaps theirs, as these keys do. */
async function compact(db: Level): Promise<void> {
  await flush(db);
  await Promise.all([db.put(FIRST_KEY, 0), db.put(LAST_KEY, 0)]);
  await db.compactRange(FIRST_KEY, LAST_KEY);
}

/** Writes the log out, and removes the files that were kept only for an iterator that has since ended. */
function flush(db: Level): Promise<void> {
  return db.compactRange('', '');
}

function trackIterators(db: Level): Set<object> {
  const open = new Set<object>();
  const [attach, detach] = [db.attachResource.bind(db), db.detachResource.bind(db)];
  db.attachResource = (iterator) => (open.add(iterator), attach(iterator));
  db.detachResource = (iterator) => (open.delete(iterator), detach(iterator));
  return open;
}
