import { setTimeout as sleep } from 'node:timers/promises';

const [FIRST_MS, LONGEST_MS] = [25, 2000];

/** AWS would not take a request for as long as its caller could wait. Part of a batch may have been applied. */
export class Throttled extends Error {
  override readonly name = 'Throttled';
}

/** Lambda gives a process one invocation at a time. A command has no deadline, and counts as having a minute left. */
let remainingMs = (): number => 60_000;

export function setRemainingTime(source: () => number): void {
  remainingMs = source;
}

/**
 * Exponential back-off with full jitter. Returns the function that waits before each new attempt. It throws `Throttled`
 * once half of the time that is left now has gone, so that the caller can still answer or record its failure.
 */
export function startBackOff(): (reason: string) => Promise<void> {
  const end = Date.now() + remainingMs() / 2;
  let ceiling = FIRST_MS;
  return async (reason) => {
    ceiling = Math.min(LONGEST_MS, 2 * ceiling);
    const pause = Math.random() * ceiling;
    if (Date.now() + pause > end) throw new Throttled(reason);
    await sleep(pause);
  };
}
