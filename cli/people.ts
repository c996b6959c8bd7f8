import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, type Output, pages } from '../client/client.ts';
import { print, printable, printTable, say } from './output.ts';

export interface PersonOptions {
  user?: string;
  system?: string;
  account?: string;
}

interface Json {
  json?: boolean;
}

const SHOWN_TAGS = 10;
const SHOWN_TOPICS = 5;
const WAIT_MS = 20 * 60_000;

export function confirm(options: Json, answer: object, message: string): void {
  print(options, answer, () => say(message));
}

export async function showProfile(
  client: Client,
  { json, ...query }: PersonOptions & Json & { limit?: number },
): Promise<void> {
  const profile = await client.getProfile({ limit: json ? undefined : SHOWN_TAGS, ...query });
  print({ json }, profile, ({ systems, fingerprint }) => {
    const rows = Object.entries(systems);
    printTable(
      ['system', 'assignments', 'resources', 'distinct tags', 'entropy'],
      rows.map(([name, one]) => [name, one.assignments, one.resources, one.distinctTags, one.entropy]),
    );
    const tags = rows.flatMap(([name, one]) => one.tags.map(({ tag, count }, i) => [i ? '' : name, tag, count]));
    if (tags.length) printTable(['system', 'tag', 'count'], tags);
    const topics = Object.entries(fingerprint ?? {}).filter(([, weight]) => weight > 0);
    if (topics.length) printTable(['topic', 'weight'], topics.sort((a, b) => b[1] - a[1]).slice(0, SHOWN_TOPICS));
  });
}

export async function showUsers(
  client: Client,
  { json, limit, ...search }: Json & { search?: string; system?: string; limit: number },
): Promise<void> {
  const users: Output<'listUsers'>['users'] = [];
  const query = { ...search, limit: Math.min(limit, 500) };
  for await (const page of pages(client.listUsers, query)) {
    if (users.push(...page.users.slice(0, limit - users.length)) === limit) break;
  }
  print({ json }, { users }, () =>
    printTable(
      ['user', 'account', 'systems', 'assignments', 'interactions'],
      users.map((one) => [one.user, one.account, one.systems.join(', '), one.assignments, one.interactions]),
    ),
  );
}

export async function showSystems(client: Client, options: Json): Promise<void> {
  print(options, await client.listSystems({}), ({ systems }) =>
    printTable(
      ['system', 'private', 'users', 'resources', 'assignments', 'interactions', 'distinct tags'],
      systems.map((s) => [
        s.name,
        s.private ? 'yes' : 'no',
        s.users,
        s.resources,
        s.assignments,
        s.interactions,
        s.distinctTags,
      ]),
    ),
  );
}

export async function erase(
  client: Client,
  { json, wait, ...whom }: PersonOptions & Json & { wait: boolean },
): Promise<void> {
  let receipt = await client.eraseUser(whom);
  const deadline = Date.now() + (wait ? WAIT_MS : 0);
  if (!receipt.found)
    console.error('Nothing was held under that id. Its older rows will be skipped if they are imported.');
  const { id } = receipt;
  for (let pause = 100; receipt.state !== 'done' && Date.now() < deadline; pause = Math.min(5000, pause * 1.3)) {
    await sleep(pause);
    receipt = await client.getErasure({ id });
  }
  const outcome = receipt.state === 'done' ? 'Erased' : 'Gone from every answer, and still being deleted';
  confirm({ json }, receipt, `${outcome}. Receipt: ${id}`);
}

export async function exportData(
  client: Client,
  { out, user, system, account }: PersonOptions & { out?: string },
): Promise<void> {
  if (system !== undefined && account === undefined) throw new Error('--system goes with --account');
  const isPersonal = user !== undefined || account !== undefined;
  const all = isPersonal ? pages(client.exportUser, { user, system, account }) : pages(client.exportApp, {});
  let count = 0;
  async function* lines(): AsyncGenerator<string> {
    for await (const { records } of all) {
      count += records.length;
      for (const { message } of records.filter(({ type }) => type === 'error')) console.error(message);
      yield records.map((record) => `${printable(JSON.stringify(record))}\n`).join('');
    }
  }
  if (out === undefined) {
    return pipeline(lines, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
      // The reader, such as `head`, closed the pipe.
      if (error.code !== 'EPIPE') throw error;
    });
  }

  // An interrupted export must not be mistaken for a complete one.
  const partial = `${out}.partial`;
  try {
    await pipeline(lines, createWriteStream(partial, { mode: 0o600 }));
    await rename(partial, out);
  } finally {
    await rm(partial, { force: true });
  }
  console.error(`Wrote ${count.toLocaleString('en')} records to ${printable(out)}`);
}
