import type { Input, RouteName } from '../../../client/client.ts';
import { type Operation, type Schema, findSchema, listVariants } from './document.ts';

/** For the calls that need one of several fields, which their schemas cannot say. */
const EXAMPLES: { [Name in RouteName]?: Input<Name> } = {
  recommend: { system: 'SYSTEM', tags: ['jazz', 'guitar'] },
  fingerprint: { text: 'Jazz on the piano' },
  postEvents: { events: [{ type: 'tag', system: 'SYSTEM', user: 'USER', resource: 'RESOURCE', tags: ['jazz'] }] },
  getProfile: { user: 'USER' },
  exportUser: { user: 'USER' },
  eraseUser: { user: 'USER' },
};

/** A call with only what is required, and a field's name in capitals where its value goes. */
export function formatCurl({ operationId, method, path, parameters, requestBody }: Operation): string {
  const body = findSchema(requestBody);
  const needed = parameters.filter((parameter) => parameter.in === 'query' && parameter.required);
  const fields =
    EXAMPLES[operationId] ??
    (body ? makeMinimalValue(body, '') : Object.fromEntries(needed.map(({ name }) => [name, name.toUpperCase()])));
  const url = new URL(path.replace('{id}', 'ID'), location.origin);
  if (!body) url.search = new URLSearchParams(fields as Record<string, string>).toString();
  const lines = [`curl -X ${method.toUpperCase()} '${url.href}'`, '-H "x-api-key: $TAGPRINT_KEY"'];
  return [...lines, ...(body ? [`--json '${JSON.stringify(fields)}'`] : [])].join(' \\\n  ');
}

function makeMinimalValue(schema: Schema, field: string): unknown {
  const { type, properties = {}, required = [], items, const: only, enum: choices, minimum } = listVariants(schema)[0];
  if (type === 'object')
    return Object.fromEntries(required.map((name) => [name, makeMinimalValue(properties[name] as Schema, name)]));
  if (type === 'array') return [makeMinimalValue(items as Schema, field)];
  return only ?? choices?.[0] ?? minimum ?? (type === 'boolean' ? false : field.toUpperCase());
}
