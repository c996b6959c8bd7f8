import { STATUS_CODES } from 'node:http';
import type { MiddlewareObj } from '@middy/core';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { Problem } from '../../shared/core/problem.ts';
import { LaterVersion } from '../../shared/core/record-type.ts';
import { Throttled } from '../../shared/store/aws/back-off.ts';
import { logFault } from '../telemetry.ts';
import { WrongMethod } from './router.ts';

export interface Answer {
  statusCode: number;
  headers: Record<string, string>;
  body: string;
  isBase64Encoded?: boolean;
}

export type Middleware = MiddlewareObj<APIGatewayProxyEventV2, Answer>;

/** Lambda returns 6 MiB, in which the body is escaped once more. */
const ANSWER_BYTES = 6_000_000;

const HEADERS = {
  'content-type': 'application/json',
  'cache-control': 'no-store',
  'x-content-type-options': 'nosniff',
};

export function answer(statusCode: number, data: object, headers: Record<string, string> = {}): Answer {
  const body = JSON.stringify(data);
  // A UTF-16 unit of JSON takes three bytes at most, so short answers need no measuring.
  if (body.length * 3 > ANSWER_BYTES && Buffer.byteLength(JSON.stringify(body)) > ANSWER_BYTES) {
    throw new Problem(422, `The answer would be over ${ANSWER_BYTES / 1e6} MB. Ask for less at a time`);
  }
  return { statusCode, headers: { ...HEADERS, ...headers }, body };
}

/** Turns whatever was thrown into an RFC 9457 problem. A fault's details go to the log alone. */
export function problems(): Middleware {
  return {
    onError(request) {
      const { error, context } = request;
      if (!(error instanceof Problem)) logFault(error);
      const problem = toProblem(error);
      const { status, message: detail, field } = problem;
      const title = STATUS_CODES[status];
      const document = { type: 'about:blank', title, status, detail, field, requestId: context.awsRequestId };
      request.response = answer(status, document, makeProblemHeaders(problem));
    },
  };
}

function toProblem(error: unknown): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof LaterVersion) return new Problem(409, error.message);
  if (error instanceof Throttled) return new Problem(503, 'Storage is busy. The call is free', { retryAfter: 1 });
  return new Problem(500, 'The call failed on our side, and is free');
}

function makeProblemHeaders(problem: Problem): Record<string, string> {
  return {
    'content-type': 'application/problem+json',
    ...(problem.retryAfter ? { 'retry-after': `${Math.ceil(problem.retryAfter)}` } : {}),
    ...(problem.status === 401 && { 'www-authenticate': 'ApiKey header="x-api-key"' }),
    ...(problem instanceof WrongMethod && { allow: problem.allowed }),
  };
}
