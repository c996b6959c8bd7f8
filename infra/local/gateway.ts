import { randomUUID } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { APIGatewayProxyStructuredResultV2 } from 'aws-lambda';
import { type Lambda, MAX_PAYLOAD_BYTES } from './lambda.ts';
import { LOOPBACK, readBody, sendJson } from './listen.ts';

export interface GatewayRoute {
  /** Such as `ANY /v1/{proxy+}`. */
  key: string;
  lambda: Lambda;
}

/** Of the request line and the headers' values together. */
const MAX_HEAD_BYTES = 10_240;

/** An HTTP API with Lambda proxy integrations, payload 2.0. Its own errors are API Gateway's, word for word. */
export function gateway(routes: GatewayRoute[]): RequestListener {
  // Of the routes that match, API Gateway takes the most specific.
  const table = routes
    .map((route) => ({ ...route, pattern: compilePattern(route.key), fixed: route.key.split('{')[0].length }))
    .sort((a, b) => b.fixed - a.fixed);

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const [, rawPath, rawQueryString] = /^([^?]*)\??(.*)$/s.exec(request.url!)!;
    const body = await readBody(request, MAX_PAYLOAD_BYTES);
    const route = table.find(({ pattern }) => pattern.test(`${request.method} ${rawPath}`));
    if (!route) return sendJson(response, 404, { message: 'Not Found' });
    if (!body || countHeadBytes(request) > MAX_HEAD_BYTES)
      return sendJson(response, 413, { message: 'Request Entity Too Large' });

    const result = await route.lambda.invoke<APIGatewayProxyStructuredResultV2>({
      ...toLambdaEvent(request, rawPath, rawQueryString, body),
      routeKey: route.key,
    });
    const bytes = Buffer.from(result.body ?? '', result.isBase64Encoded ? 'base64' : 'utf8');
    const headers = { ...(result.headers as Record<string, string>), 'content-length': bytes.length };
    response.writeHead(result.statusCode ?? 200, headers).end(bytes);
  }

  return (request, response) => {
    answer(request, response).catch(({ name }: Error) => {
      if (name === 'RequestEntityTooLargeException') sendJson(response, 413, { message: 'Request Entity Too Large' });
      else sendJson(response, 500, { message: 'Internal Server Error' });
    });
  };
}

function countHeadBytes({ method, url, headers }: IncomingMessage): number {
  return [`${method} ${url} HTTP/1.1`, ...Object.values(headers)].join('').length;
}

function compilePattern(routeKey: string): RegExp {
  const pattern = routeKey
    .replaceAll('.', '\\.')
    .replace(/^ANY/, '\\w+')
    .replace(/\{\w+\+\}/, '.*')
    .replaceAll(/\{\w+\}/g, '[^/]+');
  return new RegExp(`^${pattern}$`);
}

function toLambdaEvent(
  { method, headers }: IncomingMessage,
  rawPath: string,
  rawQueryString: string,
  body: Buffer,
): object {
  const query = new URLSearchParams(rawQueryString);
  const parameters = [...query.keys()].map((name) => [name, query.getAll(name).join(',')]);
  const isText = /^text\/|json|xml|javascript/.test(headers['content-type'] ?? '');
  const isBase64Encoded = body.length > 0 && (!isText || 'content-encoding' in headers);
  return {
    version: '2.0',
    rawPath,
    rawQueryString,
    headers: { ...headers, 'x-forwarded-proto': 'http' },
    queryStringParameters: query.size > 0 ? Object.fromEntries(parameters) : undefined,
    requestContext: {
      domainName: headers.host,
      http: { method, path: rawPath, protocol: 'HTTP/1.1', sourceIp: LOOPBACK, userAgent: headers['user-agent'] },
      requestId: randomUUID(),
      stage: '$default',
      timeEpoch: Date.now(),
    },
    body: body.length > 0 ? body.toString(isBase64Encoded ? 'base64' : 'utf8') : undefined,
    isBase64Encoded,
  };
}
