import { type ChildProcess, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, readlinkSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CACHE } from '../../infra/folders.ts';
import { parseName } from '../../infra/local/template.ts';
import { createClient } from '../../client/client.ts';
import { awaitUpload, sendFile } from '../../client/upload.ts';
import { BIN, runCli } from '../cli.ts';
import { filesHolding } from '../harness/files.ts';

// `tagprint dev` as a user runs it, and the commands that find it from the same folder.

const cwd = mkdtempSync(join(tmpdir(), 'tagprint-dev-'));
const patiently = { timeout: 120_000, interval: 20 };
let server: ChildProcess;
let welcome: string;

/** Gives what it prints, up to the text that says that it is ready. */
function dev(args: string[], ready: string): Promise<string> {
  server = spawn(process.execPath, [BIN, 'dev', '--port', '0', ...args], { cwd, stdio: ['ignore', 'pipe', 'ignore'] });
  let printed = '';
  return new Promise((resolve, reject) => {
    server.stdout.on('data', (text) => (printed += text).includes(ready) && resolve(printed));
    server.on('exit', () => reject(new Error(`The stack ended after: ${printed}`)));
  });
}

const kill = () => (server.kill('SIGKILL'), once(server, 'exit'));
const cli = (...args: string[]) => runCli(args, { cwd });
const announced = () => JSON.parse(readFileSync(join(CACHE, 'running', `${server.pid}.json`), 'utf8'));

beforeAll(async () => {
  welcome = await dev([], 'Ctrl-C');
});

afterAll(async () => {
  if (server.exitCode === null) await kill();
  rmSync(cwd, { recursive: true });
});

test('it recommends astronomy to someone known only by photos of the night sky', () => {
  expect(welcome).toMatch(/made-up sample.*(night sky|telescope|astrophotography)[^\n]*│/is);
});

test('its curl line works', () => {
  const [line] = /curl .*/.exec(welcome);
  const { items, personalised } = JSON.parse(execSync(`${line} --silent --noproxy '*'`, { encoding: 'utf8' }));
  expect(personalised).toBe(true);
  expect(items[0].title).toMatch(/jazz|guitar/i);
});

test.runIf(existsSync('/proc/net/tcp'))('nothing listens or connects beyond 127.0.0.1', () => {
  const files = readdirSync(`/proc/${server.pid}/fd`).map((fd) => {
    try {
      return readlinkSync(`/proc/${server.pid}/fd/${fd}`);
    } catch {
      return 'closed meanwhile';
    }
  });
  const sockets = ['tcp', 'tcp6', 'udp', 'udp6']
    .filter((kind) => existsSync(`/proc/net/${kind}`))
    .flatMap((kind) => readFileSync(`/proc/net/${kind}`, 'utf8').trim().split('\n'))
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => files.includes(`socket:[${fields[9]}]`));
  const [LOOPBACK, LISTENING] = ['0100007F', '0A'];
  // The gateway, DynamoDB, S3, SQS and Step Functions.
  expect(sockets.filter(([, , , state]) => state === LISTENING)).toHaveLength(5);
  const ends = sockets.flatMap(([, local, remote, state]) => (state === LISTENING ? [local] : [local, remote]));
  expect(new Set(ends.map((end) => end.split(':')[0]))).toEqual(new Set([LOOPBACK]));
});

test('a web page cannot use the table or the queues', async () => {
  for (const { endpoint } of Object.values(announced().stage.clients)) {
    await fetch(endpoint);
    await expect(fetch(endpoint, { method: 'OPTIONS', headers: { origin: 'https://example.com' } })).rejects.toThrow();
  }
});

test('a second stack is refused the same folder, and the same port', async () => {
  const { port } = new URL(announced().url);
  const [folder, address] = await Promise.all([cli('dev', '--port', '0'), cli('dev', '--data', 'b', '--port', port)]);
  expect(folder).toMatchObject({ code: 1, stderr: expect.stringContaining('Another stack is running on') });
  expect(address).toMatchObject({ code: 1, stderr: expect.stringContaining(`Port ${port} is in use`) });
});

test('it passes the smoke test of a deployment, with a key from `keys bootstrap`', async () => {
  const { url, key } = JSON.parse((await cli('keys', 'bootstrap', '--stage', 'local', '--json')).stdout);
  const { code, stderr } = await runCli(['smoke'], { env: { TAGPRINT_URL: url, TAGPRINT_KEY: key } });
  expect([code, stderr.match(/✓/g)?.length], stderr).toEqual([0, 5]);
  const { apps } = await createClient({ url, key }).listApps();
  expect(apps.map(({ name }) => name)).not.toContain('smoke test');
});

test('`redrive` sends a dead letter back, and its work is done', async () => {
  const { url, key, stage } = announced();
  const client = createClient({ url, key });
  const sqs = new SQSClient({ ...stage.clients.sqs, useQueueUrlAsEndpoint: false });
  const QueueUrl = parseName(stage.outputs.DeadLetterQueues.split(',').find((arn) => arn.includes('builds')));
  await sqs.send(new SendMessageCommand({ QueueUrl, MessageBody: JSON.stringify({ app: 'default', after: 0 }) }));

  const { queues } = JSON.parse((await cli('redrive', '--stage', 'local', '--json')).stdout);
  expect(queues.map(({ messages }) => messages)).toEqual([0, 0, 1, 0]);
  await expect.poll(async () => (await client.listJobs()).jobs[0]?.state, patiently).toBe('done');
});

test('after a kill -9 in an import and another in its build, the file is served under the same key', async () => {
  const { key } = announced();
  const client = () => createClient(announced());
  const restart = async () => {
    await kill();
    expect(JSON.parse(await dev(['--json'], '\n'))).toEqual({
      url: expect.stringMatching(/^http:\/\/127.0.0.1:\d+$/),
      key,
    });
  };
  const rows = Array.from({ length: 5000 }, (_, i) => `shop,u${i % 200},r${i},t${i % 7}`);
  const { id } = await sendFile(client(), new Blob([['system,user,resource,tag', ...rows].join('\n')]));
  await restart();
  await awaitUpload(client(), id, { until: 'stored' });
  await expect.poll(async () => (await client().listJobs()).jobs.length, patiently).toBeGreaterThan(1);
  await restart();

  expect(await awaitUpload(client(), id)).toMatchObject({ state: 'served' });
  expect((await client().listSystems()).systems).toMatchObject([{ name: 'shop', users: 200, assignments: 5000 }]);
});

test('once it has stopped, no file in its folder holds a person who was erased', async () => {
  const client = createClient(announced());
  const [user, tag, data] = ['ξψωλ', 'אבגד', join(cwd, '.tagprint')];
  const { id } = await sendFile(client, new Blob([`resource,tag\npage,${tag}`]), { user, system: 'diary' });
  await awaitUpload(client, id, { until: 'stored' });
  const receipt = await client.eraseUser({ user });
  await expect.poll(async () => (await client.getErasure({ id: receipt.id })).state, patiently).toBe('done');

  server.kill('SIGINT');
  expect(await once(server, 'exit')).toEqual([0, null]);
  expect([user, tag].flatMap((text) => filesHolding(data, text))).toEqual([]);
});
