import { logger } from '../telemetry.ts';
import type { Answer, Middleware } from './answers.ts';

/** What is known of the call so far. Paths and queries are never logged, because they hold users' ids. */
export function noteCall(details: { route?: string; app?: string; key?: string }): void {
  logger.appendKeys(details);
}

/** One line a call. Lambda's own report has the duration, under the same request id. */
export function callLog(): Middleware {
  const log = ({ response }: { response?: Answer | null }): void => {
    logger.info('call', { status: response?.statusCode });
    logger.resetKeys();
  };
  return { after: log, onError: log };
}
