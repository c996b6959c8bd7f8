import type { core } from 'zod';
import type { RouteName } from '../../../client/client.ts';
import { OPENAPI_PATH } from '../../../shared/contract/openapi.ts';

export type Schema = core.JSONSchema.JSONSchema;

type MediaTypes = { content?: Record<string, { schema: Schema }> };

/** The parts of an OpenAPI operation that the reference shows. */
interface OpenApiOperation {
  operationId: RouteName;
  summary: string;
  tags: string[];
  security: { key: string[] }[];
  parameters: { name: string; in: 'path' | 'query'; required: boolean; schema: Schema }[];
  requestBody?: MediaTypes;
  responses: Record<string, MediaTypes>;
}

export interface Operation extends OpenApiOperation {
  method: string;
  path: string;
}

export async function fetchOperations(): Promise<Operation[]> {
  const response = await fetch(OPENAPI_PATH);
  if (!response.ok) throw new Error(`${OPENAPI_PATH} answered ${response.status}`);
  const { paths } = (await response.json()) as { paths: Record<string, Record<string, OpenApiOperation>> };
  return Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, described]) => ({ ...described, method, path })),
  );
}

export function findSchema(message?: MediaTypes): Schema | undefined {
  return message?.content?.['application/json']?.schema;
}

export function listVariants(schema: Schema): Schema[] {
  return schema.oneOf ?? schema.anyOf ?? [schema];
}
