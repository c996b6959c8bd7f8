import type { core } from 'zod';
import { OPENAPI_PATH } from '../../../shared/api/openapi.ts';

export type Schema = core.JSONSchema.JSONSchema;

type Content = { content?: Record<string, { schema: Schema }> };

/** The parts of an OpenAPI operation that the reference shows. */
interface Described {
  operationId: string;
  summary: string;
  tags: string[];
  security: { key: string[] }[];
  parameters: { name: string; in: 'path' | 'query'; required: boolean; schema: Schema }[];
  requestBody?: Content;
  responses: Record<string, Content>;
}

export interface Operation extends Described {
  method: string;
  path: string;
}

export async function fetchOperations(): Promise<Operation[]> {
  const response = await fetch(OPENAPI_PATH);
  if (!response.ok) throw new Error(`${OPENAPI_PATH} answered ${response.status}`);
  const { paths } = (await response.json()) as { paths: Record<string, Record<string, Described>> };
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, described]) => ({ ...described, method, path })),
  );
}

export function schemaIn(message?: Content): Schema | undefined {
  return message?.content?.['application/json']?.schema;
}

export function variantsOf(schema: Schema): Schema[] {
  return schema.oneOf ?? schema.anyOf ?? [schema];
}

/** A call with only what is required, and a field's name in capitals where its value goes. */
export function curlOf({ method, path, parameters, requestBody }: Operation): string {
  const query = parameters
    .filter((one) => one.in === 'query' && one.required)
    .map(({ name }) => `${name}=${name.toUpperCase()}`);
  const url = location.origin + path.replace('{id}', 'ID') + (query.length ? `?${query.join('&')}` : '');
  const body = schemaIn(requestBody);
  return [
    `curl -X ${method.toUpperCase()} '${url}'`,
    '-H "x-api-key: $TAGPRINT_KEY"',
    ...(body ? [`--json '${JSON.stringify(leastOf(body, ''))}'`] : []),
  ].join(' \\\n  ');
}

function leastOf(schema: Schema, field: string): unknown {
  const { type, properties = {}, required = [], items, const: only, enum: choices, minimum } = variantsOf(schema)[0];
  if (type === 'object')
    return Object.fromEntries(required.map((name) => [name, leastOf(properties[name] as Schema, name)]));
  if (type === 'array') return [leastOf(items as Schema, field)];
  return only ?? choices?.[0] ?? minimum ?? (type === 'boolean' ? false : field.toUpperCase());
}
