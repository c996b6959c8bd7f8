import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { routes } from '../../shared/api/routes/index.ts';
import { callOf, inputsFor } from '../api/arbitrary.ts';
import { stack } from '../stack.ts';
import { seededApp } from './seeded-app.ts';

const seed = Number(process.env.FUZZ_SEED ?? 1);
const numRuns = Number(process.env.FUZZ_RUNS ?? 20);

const INTERNAL =
  /\.m?[jt]s:\d|node:|Exception|[a-z]Error\b|arn:aws|Cannot read|is not a function|"(pk|sk|secret|digest)":/;

let app;
beforeAll(async () => void (app = await seededApp()));

// Deleting comes last, so that the other routes meet data.
const table = Object.entries(routes).toSorted(
  ([, a], [, b]) => Number(a.method === 'DELETE') - Number(b.method === 'DELETE'),
);

test.each(table)('%s answers any input as described, or with a problem that is the caller’s', async (_name, route) => {
  const key = route.scope === 'operator' ? stack.operatorKey : app.key;
  const known =
    route.path === '/v1/apps' ? { id: [(await stack.operator.createApp({ name: 'fuzzed' })).id] } : app.knownFor(route);
  for (const input of await fc.sample(inputsFor(route, known, { spoil: true }), { seed, numRuns })) {
    const response = await app.request(...callOf(route, input), key);
    const text = await response.text();
    const story = `${JSON.stringify(input).replaceAll(/(.)\1{20,}/g, '$1…')} → ${text.slice(0, 300)}`;
    expect.soft(response.status, story).toBeLessThan(500);
    expect.soft(INTERNAL.exec(text)?.[0], story).toBeUndefined();
    if (response.ok) expect.soft(route.output.safeParse(JSON.parse(text)).error, story).toBeUndefined();
    else expect.soft(JSON.parse(text), story).toMatchObject({ status: response.status, detail: expect.any(String) });
  }
});
