import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { newApp } from '../stack.ts';

const RESOURCES = `system,resource,title,text,score
films,sax,Blue,A saxophone and a violin play a symphony,9
films,farm,Green,A farmer harvests wheat with a tractor,4
films,court,Grey,A lawyer brings a lawsuit before a jury,7
talks,t1,=Strings,The violin in a symphony,
talks,t2,Fields,Why every farmer grows wheat,
`;
const ACTIVITY = 'system,user,resource,tag\nblog,007,p,violin\nblog,b,p,wheat\nblog,c,p,lawyer\n';

let app;
beforeAll(async () => {
  app = await newApp();
  await app.cli('import', app.file('resources.csv', RESOURCES), app.file('activity.csv', ACTIVITY));
});

test.each(['text', 'fingerprint', 'auto'])('%s finds a film for a talk and for a user', async (strategy) => {
  const first = async (asked) => (await app.client.recommend({ system: 'films', strategy, ...asked })).items[0].id;
  expect(await first({ like: { system: 'talks', id: 't2' } })).toBe('farm');
  expect(await first({ user: 'c' })).toBe('court');
});

test('topics reports on scores, and on outcomes as a spreadsheet saves them', async () => {
  const outcomes = app.file('outcomes.csv', '\ufeffValue;User\r\n1,5;007\r\n3;b\r\n\r\n4,5;c\r\n');
  const { result, files } = JSON.parse(await app.cli('topics', '--outcomes', outcomes, '--json'));
  expect(result.populations.map(({ system }) => system)).toEqual(['blog', 'films', 'talks']);
  expect(result.overall.figures.map(({ impact }) => impact?.meanOutcome)).toEqual([3, 20 / 3, undefined]);
  const report = files.find((file) => file.endsWith('.html'));
  expect(readFileSync(join(app.folder, report), 'utf8')).toContain('Impact on films resources');
});

test('a study is exported once, and scored from the filled sheet', async () => {
  const exportArgs = ['study', 'export', '--from', 'talks', '--system', 'films'];
  await app.cli(...exportArgs);
  const sheet = readFileSync(join(app.folder, 'study/pairs.csv'), 'utf8');
  expect(sheet).toContain("'=Strings");
  expect((await app.run(...exportArgs)).stderr).toContain('exists');

  const score = (answers) => app.run('study', 'score', app.file('a.csv', sheet.replaceAll(/,,$/gm, answers)), '--json');
  expect(JSON.parse((await score(',5,2')).stdout).strategies).toMatchObject([
    { strategy: 'fingerprint', ratings: 2, relevantUnrelated: 1 },
    { strategy: 'text', ratings: 2, relevantUnrelated: 1 },
  ]);
  expect((await score(',6,2')).stderr).toMatch(/a\.csv, row 2: .* from 1 to 5/);
  expect((await score(',,')).stderr).toContain('Nobody has rated');
});
