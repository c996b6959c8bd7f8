import * as z from 'zod';
import { Problem } from '../shared/core/problem.ts';
import { serviceId } from '../shared/contract/fields.ts';
import { parse } from '../shared/contract/parse.ts';
import { hasBody, METHOD_OVERRIDE, type Route } from '../shared/contract/route.ts';
import { createRoutes } from '../shared/contract/routes/index.ts';
import type { routes } from '../shared/services/api/routes.ts';

export type RouteName = keyof typeof routes;
export type Input<Name extends RouteName> = z.input<(typeof routes)[Name]['input']>;
export type Output<Name extends RouteName> = z.output<(typeof routes)[Name]['output']>;

/** A method per route. A refusal throws a `Problem`, with the answer's status and field. */
export type Client = {
  [Name in RouteName]: (
    ...input: Record<string, never> extends Input<Name> ? [input?: Input<Name>] : [input: Input<Name>]
  ) => Promise<Output<Name>>;
};

export interface ClientOptions {
  /** The deployment's URL, without `/v1`. */
  url: string;
  key: string;
  /** How often to repeat a call that was answered with 429 or 503. */
  retries?: number;
}

/** API Gateway gives up after 30 seconds. */
const TIMEOUT_MS = 35_000;
const LONGEST_WAIT_SECONDS = 10;
/** API Gateway takes 10,240 bytes of URL and headers together. */
const QUERY_LENGTH = 8000;

const pathParameters = z.object({ id: serviceId });

export function createClient({ url, key, retries = 4 }: ClientOptions): Client {
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) throw new Error('The URL must start with http:// or https://');
  // `fetch` would quote the key in its own error.
  if (!/^[!-~]+$/.test(key.trim())) throw new Error('The key is empty, or has characters that no key has');
  const base = url.replace(/(\/v1)?\/*$/, '');

  async function call(route: Route, input: object, attempt = 0): Promise<unknown> {
    const { status, ok, headers, body } = await send(buildRequest(route, input, base, key));
    if (ok && body) return body;
    if (ok) throw new Error(`${base} did not answer with JSON. Is it a Tagprint deployment?`);
    const retryAfter = Number(headers.get('retry-after')) || undefined;
    const seconds = retryAfter ?? 0.2 * 2 ** attempt;
    if ((status === 429 || status === 503) && attempt < retries && seconds <= LONGEST_WAIT_SECONDS) {
      await new Promise((resolve) => setTimeout(resolve, seconds * (1000 + 250 * Math.random())));
      return call(route, input, attempt + 1);
    }
    const message = body?.detail ?? `${base} answered ${status} ${body?.message ?? ''}`.trim();
    throw new Problem(status, message, { field: body?.field, retryAfter });
  }

  // Calls need only methods and paths, so the jobs' definitions are not loaded.
  const methods = Object.entries<Route>(createRoutes([])).map(([name, route]) => [
    name,
    (input = {}) => call(route, input),
  ]);
  return Object.fromEntries(methods) as Client;
}

/** Every page of a listing: `for await (const { users } of pages(client.listUsers, {}))`. */
export async function* pages<Query extends { cursor?: string } | undefined, Page extends { next?: string }>(
  list: (query: Query) => Promise<Page>,
  query: NoInfer<NonNullable<Query>>,
): AsyncGenerator<Page> {
  let { cursor } = query;
  do {
    const page = await list({ ...query, cursor });
    yield page;
    cursor = page.next;
  } while (cursor);
}

function buildRequest(route: Route, input: object, base: string, key: string): Request {
  const fields = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const url = new URL(base + route.path.replace('{id}', () => parse(pathParameters, input).id));
  if (route.path.includes('{id}')) fields.delete('id');
  if (!hasBody(route)) {
    for (const [field, value] of fields) {
      // A URL would replace a lone surrogate, and so name somebody else.
      if (!String(value).isWellFormed()) throw new Problem(400, `${field}: Must be Unicode text`, { field });
      url.searchParams.set(field, value);
    }
  }
  const isTooLong = url.search.length > QUERY_LENGTH;
  if (isTooLong) url.search = '';
  const headers = { 'x-api-key': key, 'content-type': 'application/json' };
  return new Request(url, {
    method: isTooLong ? 'POST' : route.method,
    headers: isTooLong ? { ...headers, [METHOD_OVERRIDE]: route.method } : headers,
    body: isTooLong || hasBody(route) ? JSON.stringify(Object.fromEntries(fields)) : undefined,
    // Following a redirect would hand the key to another host.
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

interface HttpAnswer extends Pick<Response, 'status' | 'ok' | 'headers'> {
  /** A refusal has a `detail` if it is Tagprint's, and a `message` if it is API Gateway's. */
  body?: { detail?: string; field?: string; message?: string };
}

async function send(request: Request): Promise<HttpAnswer> {
  try {
    const response = await fetch(request);
    const { status, ok, headers } = response;
    const isJson = headers.get('content-type')?.includes('json');
    return { status, ok, headers, body: isJson ? ((await response.json()) as HttpAnswer['body']) : undefined };
  } catch (error) {
    const { message } = ((error as Error).cause ?? error) as Error;
    throw new Error(`No answer from ${new URL(request.url).origin}: ${message}`, { cause: error });
  }
}
