import * as z from 'zod';
import { batchEntries } from './batch-of.ts';
import { hasBody, type Route, type Routes, getSubject } from './route.ts';

type Schema = z.core.JSONSchema.JSONSchema;

export const OPENAPI_PATH = '/v1/openapi.json';

const problem = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  detail: z.string(),
  field: z.string().optional().describe('The part of the request that is at fault'),
  requestId: z.string().describe("Finds the call in the deployment's logs"),
});

/** The OpenAPI 3.1 document, whose schemas are JSON Schema 2020-12 as zod writes it. */
export function openApiDocument(routes: Routes): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries(routes)) {
    (paths[route.path] ??= {})[route.method.toLowerCase()] = describeOperation(name, route);
  }
  const refusal = {
    description: 'An RFC 9457 problem. A 429 or 503 may be repeated after `Retry-After` seconds',
    content: { 'application/problem+json': { schema: toJsonSchema(problem) } },
  };
  return {
    openapi: '3.1.0',
    info: { title: 'Tagprint', version: '1', license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: '/' }],
    paths,
    components: {
      securitySchemes: { key: { type: 'apiKey', in: 'header', name: 'x-api-key' } },
      responses: { Problem: refusal },
    },
  };
}

function describeOperation(name: string, route: Route): object {
  const input = toJsonSchema(route.input);
  const inPath = route.path.includes('{id}') ? ['id'] : [];
  const parameters = (hasBody(route) ? inPath : Object.keys(input.properties ?? {})).map((field) => ({
    name: field,
    in: inPath.includes(field) ? 'path' : 'query',
    required: input.required?.includes(field) ?? false,
    schema: input.properties?.[field],
  }));
  return {
    operationId: name,
    summary: route.summary,
    tags: [getSubject(route)],
    security: [{ key: [route.scope] }],
    parameters,
    requestBody: hasBody(route) ? { required: true, content: asJson(omitFields(input, inPath)) } : undefined,
    responses: {
      [route.status ?? 200]: { description: 'Success', content: asJson(toJsonSchema(route.output)) },
      default: { $ref: '#/components/responses/Problem' },
    },
  };
}

/** Answers are described as inputs too, which leaves them open to fields that a later version adds. */
function toJsonSchema(type: z.ZodType): Schema {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(type, {
    io: 'input',
    unrepresentable: 'any',
    override({ zodSchema, jsonSchema }) {
      const entry = batchEntries.get(zodSchema);
      if (entry) Object.assign(jsonSchema, toJsonSchema(entry));
    },
  });
  return schema;
}

function omitFields(schema: Schema, fields: string[]): Schema {
  return {
    ...schema,
    properties:
      schema.properties && Object.fromEntries(Object.entries(schema.properties).filter(([f]) => !fields.includes(f))),
    required: schema.required?.filter((field) => !fields.includes(field)),
  };
}

function asJson(schema: Schema): object {
  return { 'application/json': { schema } };
}
