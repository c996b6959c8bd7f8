import { expect, test } from 'vitest';
import * as z from 'zod';
import { id, targetSystem } from '../../shared/contract/fields.ts';
import { describeFields } from '../../shared/contract/form.ts';

test.each([
  [z.boolean().default(true), { kind: 'switch' }],
  [z.string().nullish(), { kind: 'text' }],
  [z.int().min(1).max(9), { kind: 'number', min: 1, max: 9, isInteger: true }],
  [z.number().optional(), { kind: 'number', isInteger: false }],
  [z.enum(['a', 'b']), { kind: 'choice', choices: ['a', 'b'] }],
  [z.array(z.enum(['a', 'b'])), { kind: 'list' }],
  [z.array(id).optional(), { kind: 'ids' }],
  [z.array(z.object({ user: id, value: z.number() })), { kind: 'table', columns: ['user', 'value'] }],
  [z.array(z.object({ user: id, value: z.number(), note: id })), { kind: 'json' }],
  [z.record(z.string(), z.unknown()), { kind: 'json' }],
])('schema %# is entered as its type asks', (schema, control) => {
  expect(describeFields({ field: schema })[0].control).toEqual(control);
});

test('a field keeps its title and choices when it is made optional, and its default is known', () => {
  const fields = describeFields({ a: targetSystem, b: targetSystem.optional().describe('B'), c: z.int().default(3) });
  expect(fields).toMatchObject([
    { name: 'a', isRequired: true },
    { name: 'b', isRequired: false, meta: { title: 'Target system', description: 'B', 'x-choices': 'targets' } },
    { name: 'c', isRequired: false, byDefault: 3 },
  ]);
});
