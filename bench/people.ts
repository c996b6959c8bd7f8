// One very active person, links in bulk, export and erasure, through the local stack.
//   node bench/people.ts [--assignments N] [--links N] [--seed N]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { type TerminalCell, printTable } from '../cli/output.ts';
import { type Input, pages } from '../client/client.ts';
import { awaitUpload, sendFile } from '../client/upload.ts';
import { FOREIGN, generate, TARGET, writeDataset } from './generate.ts';
import { benchStack, storeFiles } from './stack.ts';
import { measureTime } from './timed.ts';

/** Longer than a refresh waits and takes. */
const SETTLE_MS = 8000;

const { values } = parseArgs({
  options: {
    assignments: { type: 'string', default: '200000' },
    links: { type: 'string', default: '1000' },
    seed: { type: 'string', default: '1' },
  },
});
const [assignments, links, seed] = [values.assignments, values.links, values.seed].map(Number);

await using bench = await benchStack();
const { client, folder } = bench;
const rows: TerminalCell[][] = [];

async function measure(what: string, work: () => Promise<unknown>): Promise<void> {
  rows.push([what, ...(await measureTime(work))]);
}

async function store(lines: string[], options: Input<'createUpload'>): Promise<void> {
  const { id } = await sendFile(client, new Blob([lines.join('\n')]), options);
  const { error } = await awaitUpload(client, id, { until: 'stored' });
  if (error) throw new Error(error);
}

const crowd = await storeFiles(client, await writeDataset(generate({ assignments: 20_000, users: 50, seed }), folder));
await awaitUpload(client, crowd.id);

const user = 'busy';
const facts = generate({ assignments, seed })
  .people()
  .flatMap(({ id, activity }) => activity.map(({ resource, tag, time }) => `${id}/${resource},${tag},${time}`));
const own = ['resource,tag,time', ...facts];
const recommend = (): Promise<unknown> => client.recommend({ system: TARGET, user });
await measure(`Import one person's ${assignments} assignments`, () => store(own, { user, system: FOREIGN }));
await sleep(SETTLE_MS);
await measure('Their first recommendations', recommend);
await measure('Their next', recommend);
await measure('Their profile', () => client.getProfile({ user }));
await measure('An event of theirs', () =>
  client.postEvents({ events: [{ type: 'tag', system: FOREIGN, user, tags: ['jazz'] }] }),
);
await measure('Recommendations right after it', recommend);
await sleep(SETTLE_MS);
await measure('Export them', () => Array.fromAsync(pages(client.exportUser, { user })));
await measure('Export the app', () => Array.fromAsync(pages(client.exportApp, {})));
let id = '';
await measure('Erase them', async () => ({ id } = await client.eraseUser({ user })));
await measure('Then until they are deleted, models included', async () => {
  while ((await client.getErasure({ id })).state !== 'done') await sleep(100);
});

const pairs = Array.from({ length: links }, (_, i) => `member${i},account${i}`);
await measure(`Import ${links} links`, () => store(['user,account', ...pairs], { system: FOREIGN, more: true }));
printTable(['', 'Seconds', 'CPU seconds, emulators included'], rows);
