import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { FOREIGN, generate, TARGET } from '../../bench/generate.ts';
import { newApp } from '../stack.ts';

const STRATEGY = 'foreign:tfidf@foreign+rules';
const rows = [...generate({ assignments: 1500, users: 16, resources: 60, inBoth: 1 }).people()].flatMap(
  ({ id, activity }) => activity.map((fact) => ({ ...fact, user: id })),
);

async function appWith(activity) {
  const app = await newApp();
  const lines = activity.map(({ system, user, resource, tag }) => [system, user, resource, tag].join());
  await app.cli('import', app.file('activity.csv', ['system,user,resource,tag', ...lines].join('\n')));
  return app;
}

let app;
beforeAll(async () => {
  app = await appWith(rows);
});

test('evaluate gives the scores that the API earns when a fold is never imported', async () => {
  const isHidden = ({ system, user }) => system === TARGET && crc32(user) % 2 === 0;
  const [printed, served] = await Promise.all([
    app.cli('evaluate', '--system', TARGET, '--folds', '2', '--strategies', `popular,${STRATEGY}`, '--out', 'folds'),
    appWith(rows.filter((row) => !isHidden(row))),
  ]);
  expect(printed).toContain('Resources, for 16 people');
  expect(readdirSync(join(app.folder, 'folds')).sort()).toEqual([
    'report.csv',
    'report.html',
    'result.json',
    'scores.jsonl',
  ]);

  const lines = readFileSync(join(app.folder, 'folds', 'scores.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map(JSON.parse);
  const fold = lines.filter(({ user }) => isHidden({ system: TARGET, user }));
  expect(fold.length).toBeGreaterThan(4);
  for (const { user, kind, scores } of fold) {
    const taken = rows.filter((row) => row.user === user && isHidden(row));
    const relevant = new Set(taken.map((row) => (kind === 'tags' ? row.tag : row.resource)));
    for (const strategy of ['popular', STRATEGY]) {
      const { items } = await served.client.recommend({
        system: TARGET,
        user,
        kind,
        strategy,
        limit: 100,
        fallback: false,
      });
      const hits = items.map(({ id }) => relevant.has(id));
      expect(scores[strategy].p10).toBeCloseTo(hits.slice(0, 10).filter(Boolean).length / 10, 5);
      expect(scores[strategy].mrr).toBeCloseTo(hits.includes(true) ? 1 / (hits.indexOf(true) + 1) : 0, 5);
    }
  }
});

test('analyse counts what was imported, and saves its report', async () => {
  const { result, files } = JSON.parse(await app.cli('analyse', '--json', '--out', 'analysis'));
  expect(result).toMatchObject({
    aggregated: { users: 16, assignments: 1500 },
    pairs: [{ systems: [TARGET, FOREIGN] }],
  });
  expect(files).toContain(join('analysis', 'report.html'));
});

test('an evaluation that cannot be made fails with its cause', async () => {
  const { code, stderr } = await app.run('evaluate', '--system', 'nowhere', '--strategies', 'popular');
  expect(code).toBe(1);
  expect(stderr).toContain('There is no system named "nowhere"');
});
