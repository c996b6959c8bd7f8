import type * as z from 'zod';

export type Scope = 'read' | 'write' | 'admin' | 'operator';

/** One call of the HTTP API. The router, the OpenAPI document and the client are all made from these. */
export interface Route {
  method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** May hold `{id}`, for ids that the service made. Users' own ids travel in bodies and queries. */
  path: string;
  scope: Scope | 'any';
  summary: string;
  /** One object, of the path's parameter, the query and the body. Clients use the query for GET and DELETE alone. */
  input: z.ZodType<object>;
  output: z.ZodType<object>;
  /** Of a success; 200 unless given. */
  status?: 201 | 202;
  /** Is free, and still answers when the app has reached its spending cap. */
  essential?: boolean;
}

export type Routes = Record<string, Route>;

export function hasBody({ method }: Route): boolean {
  return method !== 'GET' && method !== 'DELETE';
}

/** Whether a key with these scopes may make a call that needs that one. */
export function allows(scopes: readonly Scope[], needed: Route['scope']): boolean {
  if (needed === 'any' || scopes.includes(needed) || scopes.includes('operator')) return true;
  return needed !== 'operator' && scopes.includes('admin');
}

/** The first part of the path, such as `recommendations`. Calls are metered under it. */
export function getSubject({ path }: Route): string {
  return path.split('/')[2];
}

/** Names the method of a call that is sent as a POST, because its query would be too long. */
export const METHOD_OVERRIDE = 'x-http-method-override';
