/** A failure whose message is meant for the caller. Anything else that is thrown is a fault, and stays in the logs. */
export class Problem extends Error {
  override readonly name = 'Problem';
  readonly status: number;
  /** The part of the request that is at fault. */
  readonly field?: string;
  /** Seconds after which the same request may succeed. */
  readonly retryAfter?: number;

  constructor(status: number, message: string, details: { field?: string; retryAfter?: number; cause?: unknown } = {}) {
    super(message, { cause: details.cause });
    this.status = status;
    this.field = details.field;
    this.retryAfter = details.retryAfter;
  }
}
