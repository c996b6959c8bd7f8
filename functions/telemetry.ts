import { Logger } from '@aws-lambda-powertools/logger';
import { Metrics } from '@aws-lambda-powertools/metrics';
import type { MiddlewareObj } from '@middy/core';
import { Problem } from '../shared/core/problem.ts';

/** Log the ids that the service made, and counts. Never users' ids, tags or texts, and never a whole event. */
export const logger = new Logger();

/** The stack sets the namespace, and the function's name as the service. */
const metrics = new Metrics();

/** Only rare things are counted: AWS reports traffic and latency for nothing, and bills custom metrics while in use. */
export type CounterName = 'Faults' | 'Throttled' | 'Capped' | 'UnsavedUsage';

export function count(metric: CounterName): void {
  metrics.singleMetric().addMetric(metric, 'Count', 1);
}

export function logFault(error: unknown, details: Record<string, string | number | undefined> = {}): void {
  // A Problem's message is for the caller, and may quote their data.
  const stack = error instanceof Error ? error.stack : undefined;
  const fault = error instanceof Problem ? `Problem ${error.status}${stack?.split(error.message).at(-1)}` : stack;
  logger.error('fault', { ...details, fault });
  count('Faults');
}

/** Puts Lambda's request id on every line that an invocation logs. */
export function requestIds(): MiddlewareObj {
  return { before: ({ context }) => logger.appendKeys({ requestId: context.awsRequestId }) };
}
