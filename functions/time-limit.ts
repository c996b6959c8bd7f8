import type { MiddlewareObj } from '@middy/core';
import { setRemainingTime } from '../shared/store/aws/back-off.ts';

/** Tells the store how long it may wait for a service that throttles. */
export function timeLimit(): MiddlewareObj {
  return { before: ({ context }) => setRemainingTime(() => context.getRemainingTimeInMillis()) };
}
