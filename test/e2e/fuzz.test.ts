import * as fc from 'fast-check';
import pMap from 'p-map';
import { beforeAll, expect, test, vi } from 'vitest';
import { routes } from '../../shared/services/api/routes.ts';
import { callOf, inputsFor, validInputsFor } from '../contract/arbitrary.ts';
import { stack } from '../stack.ts';
import { seededApp } from './seeded-app.ts';

// `FUZZ_RUNS=300 FUZZ_SEED=2 npm test -- test/e2e/fuzz` is a long run.
const seed = Number(process.env.FUZZ_SEED ?? 1);
const numRuns = Number(process.env.FUZZ_RUNS ?? 10);

const INTERNAL =
  /\.m?[jt]s:\d|node:|Exception|[a-z]Error\b|arn:aws|Cannot read|is not a function|service's side|"(pk|sk|secret|digest)":/;

let app;
beforeAll(async () => void (app = await seededApp()));

function roundOf({ method, scope, status }) {
  if (method === 'GET' || scope === 'read') return 'read';
  return status === 202 ? 'start jobs' : method === 'DELETE' ? 'delete' : 'write';
}

/** The job once it has ended, since its parameters may break a later step. */
const endOf = ({ id }) =>
  vi.waitUntil(() => app.client.getJob({ id }).then((job) => job.finishedAt && job), {
    timeout: 170_000,
    interval: 300,
  });

async function check(route, input, key) {
  const response = await app.request(...callOf(route, input), key);
  const answer = await response.json();
  const text = JSON.stringify(response.status === 202 ? await endOf(answer) : answer);
  const story = `${JSON.stringify(input).replaceAll(/(.)\1{20,}/g, '$1…')} → ${text.slice(0, 400)}`;
  expect.soft(response.status, story).toBeLessThan(500);
  expect.soft(INTERNAL.exec(text)?.[0], story).toBeUndefined();
  if (response.ok) expect.soft(route.output.safeParse(answer).error, story).toBeUndefined();
  else expect.soft(answer, story).toMatchObject({ status: response.status, detail: expect.any(String) });
}

async function fuzz(route, round) {
  const key = route.scope === 'operator' ? stack.operatorKey : app.key;
  const known =
    route.path === '/v1/apps' ? { id: [(await stack.operator.createApp({ name: 'fuzzed' })).id] } : app.knownFor(route);
  const any = fc.oneof(inputsFor(route, known, { spoil: true }), validInputsFor(route, known));
  const inputs = await fc.sample(any, { seed: 10 * seed + round, numRuns });
  const distinct = new Map(inputs.map((input) => [JSON.stringify(input), input]));
  await pMap(distinct.values(), (input) => check(route, input, key), { concurrency: 2 });
}

// The jobs and the second reading meet whatever the writing stored.
for (const [round, does] of ['read', 'write', 'start jobs', 'read', 'delete'].entries()) {
  test.for(Object.keys(routes).filter((name) => roundOf(routes[name]) === does))(
    `%s answers as described, or with a problem that is the caller’s (round ${round + 1})`,
    { timeout: 20_000 * numRuns },
    (name) => fuzz(routes[name], round),
  );
}
