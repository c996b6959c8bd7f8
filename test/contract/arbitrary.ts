import * as fc from 'fast-check';
import { openApiDocument } from '../../shared/contract/openapi.ts';
import { hasBody } from '../../shared/contract/route.ts';
import { routes } from '../../shared/services/api/routes.ts';

/** Values worth trying for the fields of that name, such as users and systems that exist. */
export type Known = Record<string, unknown[]>;

const AWKWARD = [
  '',
  ' ',
  '007',
  '..',
  '__proto__',
  'constructor',
  'a+b',
  'a,b',
  'a#b',
  '%',
  '\0',
  '\ud800',
  '😀',
  '=1+1',
];
const NUMBERS = [0, -0, 1, -1, 0.5, 2 ** 31, 2 ** 53, 1e308, -1e308, 5e-324];
const TIMES = ['2020-02-29', '0000-01-01', '9999-12-31', '1969-12-31'];

const junk = fc.oneof(
  fc.constantFrom(null, true, [], {}, [[]], [null], JSON.parse('{"__proto__":{}}'), ...AWKWARD, ...NUMBERS),
  fc.jsonValue({ maxDepth: 2 }),
);

const { paths } = JSON.parse(JSON.stringify(openApiDocument(routes)));

/** Inputs drawn from a route's OpenAPI description. With `spoil`, one value in thirty is of any kind at all. */
export function inputsFor(route, known: Known, { spoil = false } = {}) {
  const { parameters, requestBody } = paths[route.path][route.method.toLowerCase()];
  const outside = {
    type: 'object',
    properties: Object.fromEntries(parameters.map(({ name, schema }) => [name, schema])),
    required: parameters.filter(({ required }) => required).map(({ name }) => name),
  };
  const body = requestBody?.content['application/json'].schema ?? { type: 'object' };

  function valuesOf(schema, field = '') {
    const choices = [{ arbitrary: shaped(schema, field), weight: 6 }];
    const fits = Object.hasOwn(known, field) && schema.type === 'string' && !schema.enum && !schema.const;
    if (fits) choices.push({ arbitrary: fc.constantFrom(...known[field]), weight: 24 });
    if (spoil) choices.push({ arbitrary: junk, weight: 1 });
    return fc.oneof(
      ...choices.map(({ arbitrary, weight }, i) => ({ arbitrary, weight: i === 0 && !fits ? 30 : weight })),
    );
  }

  function shaped(schema, field) {
    const { type, properties = {}, required = [], anyOf = schema.oneOf } = schema;
    if ('const' in schema) return fc.constant(schema.const);
    if (schema.enum) return fc.constantFrom(...schema.enum);
    if (anyOf) return fc.oneof(...anyOf.map((option) => valuesOf(option, field)));
    if (type === 'null') return fc.constant(null);
    if (type === 'boolean') return fc.boolean();
    if (type === 'string') return strings(schema);
    if (type === 'integer' || type === 'number') return numbers(schema);
    if (type === 'array')
      return fc.array(valuesOf(schema.items ?? {}, field), { minLength: schema.minItems, maxLength: 3 });
    if (type !== 'object') return junk;
    // Few optional fields at a time, or hardly any input would be valid as a whole.
    const fields = Object.entries(properties).map(([name, property]) => [
      name,
      required.includes(name) || name === 'user'
        ? fc.option(valuesOf(property, name), { nil: undefined, freq: required.includes(name) ? 1e6 : 4 })
        : fc.oneof(
            { arbitrary: fc.constant(undefined), weight: 3 },
            { arbitrary: valuesOf(property, name), weight: 1 },
          ),
    ]);
    if (fields.length > 0 || !schema.additionalProperties) return fc.record(Object.fromEntries(fields));
    return fc.dictionary(fc.constantFrom(...AWKWARD, ...(known[field] ?? [])), valuesOf(schema.additionalProperties), {
      maxKeys: 1,
    });
  }

  return fc.tuple(shaped(outside, ''), shaped(body, '')).map(([a, b]) => JSON.parse(JSON.stringify({ ...a, ...b })));
}

/** Inputs that also pass the checks which a JSON Schema cannot state. */
export function validInputsFor(route, known: Known) {
  return inputsFor(route, known).filter((input) => !input.app && route.input.safeParse(input).success);
}

function strings({ format, pattern, maxLength = 100 }) {
  if (format === 'date') return fc.constantFrom(...TIMES);
  if (format === 'date-time') return fc.constantFrom(...TIMES.map((day) => `${day}T23:59:59Z`));
  if (pattern) return fc.stringMatching(new RegExp(pattern));
  const longest = ['x', '€'].map((character) => character.repeat(maxLength));
  return fc.oneof(fc.constantFrom(...AWKWARD, ...longest), fc.string({ unit: 'binary', minLength: 1 }));
}

function numbers({ type, minimum = -Number.MAX_VALUE, maximum = Number.MAX_VALUE }) {
  const fits = (n) => n >= minimum && n <= maximum && (type === 'number' || Number.isInteger(n));
  return fc.constantFrom(...[minimum, maximum, 2, 10, ...NUMBERS].filter(fits));
}

/** The arguments of `request` for an input, which may be one that the client would refuse to send. */
export function callOf(route, input) {
  const { id, ...rest } = input;
  const inPath = route.path.includes('{id}');
  const fields = inPath ? rest : input;
  const path = route.path.replace(
    '{id}',
    () => `${encodeURIComponent(textOf(id).toWellFormed()).replaceAll('.', '_') || '_'}`,
  );
  if (hasBody(route)) return [route.method, path, fields] as const;
  // The gateway refuses a URL of over 10 KB, before the function sees it.
  const longest = Math.floor(1000 / Object.keys(fields).length);
  const query = new URLSearchParams(
    Object.entries(fields).map(([name, value]) => [name, textOf(value).slice(0, longest)]),
  );
  return [route.method, `${path}?${query.toString()}`, undefined] as const;
}

const textOf = (value) => (typeof value === 'string' ? value : JSON.stringify(value ?? null));
