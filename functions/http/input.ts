import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { parse } from '../../shared/contract/parse.ts';
import { Problem } from '../../shared/core/problem.ts';
import type { Match } from './router.ts';

/** Lambda takes events of 6 MB, in which the body is escaped once more. */
const BODY_BYTES = 5_000_000;

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** The path's parameter, the query and the body, as one validated object. */
export function parseInput(event: APIGatewayProxyEventV2, { route, parameters }: Match): object {
  const fields = new Map<string, unknown>(Object.entries(parameters));
  for (const [field, value] of [...parseQueryString(event), ...Object.entries(parseBody(event))]) {
    if (fields.has(field)) throw new Problem(400, `${field}: Given more than once`, { field });
    fields.set(field, value);
  }
  return parse(route.input, Object.fromEntries(fields));
}

/** API Gateway's own parsing joins repeated parameters with commas, which ids may contain. */
function parseQueryString({ rawQueryString }: APIGatewayProxyEventV2): URLSearchParams {
  try {
    // URLSearchParams alone would mend a bad escape, and so name a different id.
    decodeURIComponent(rawQueryString);
  } catch {
    throw new Problem(400, 'The query is not percent-encoded UTF-8. A % is written %25');
  }
  return new URLSearchParams(rawQueryString);
}

function readBodyBytes({ body = '', isBase64Encoded, headers }: APIGatewayProxyEventV2): Buffer {
  if ((headers['content-encoding'] ?? 'identity') !== 'identity') {
    throw new Problem(415, 'Send the body uncompressed', { field: 'content-encoding' });
  }
  const bytes = Buffer.from(body, isBase64Encoded ? 'base64' : 'utf8');
  if (bytes.length > BODY_BYTES) {
    throw new Problem(413, `The body is over ${BODY_BYTES / 1e6} MB. Send it in parts, or upload it as a file`);
  }
  return bytes;
}

function parseBody(event: APIGatewayProxyEventV2): object {
  const bytes = readBodyBytes(event);
  let body: unknown;
  try {
    body = JSON.parse(utf8.decode(bytes) || '{}');
  } catch (error) {
    throw new Problem(400, `The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
  if (typeof body === 'object' && body && !Array.isArray(body)) return body;
  throw new Problem(400, 'The body must be a JSON object');
}
