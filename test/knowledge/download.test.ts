import { hash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { downloadWiki } from '../../cli/knowledge/download.ts';
import { userAgent } from '../../cli/knowledge/mirror.ts';
import { close, listen } from '../../infra/local/listen.ts';
import { makeFolder } from './wiki.ts';

const LATEST = '/testwiki/latest/testwiki-latest-pages-articles.xml.bz2';
const CONTACT = 'ops@example.com';
const DUMP = '0123456789'.repeat(1000);

/** A mirror on loopback. `answer` may take a request over by returning true. */
async function startMirror(files, answer = (_request, _response) => false) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request);
    const body = files[request.url];
    if (body === undefined) return void response.writeHead(404).end();
    if (request.method === 'GET' && answer(request, response)) return;
    const from = Number(/\d+/.exec(request.headers.range ?? '0')[0]);
    response.writeHead(from ? 206 : 200, { etag: hash('md5', body), 'content-length': body.length - from });
    response.end(body.slice(from));
  });
  onTestFinished(() => close(server));
  const [url, folder] = [await listen(server), makeFolder()];
  const download = async () =>
    (await downloadWiki('testwiki', url, folder, CONTACT)).map((path) => readFileSync(path, 'utf8'));
  const ranges = () => requests.filter((r) => r.method === 'GET' && r.url === LATEST).map((r) => r.headers.range);
  return { download, ranges, requests, folder };
}

/** Sends the start of the dump, and hangs up once that has reached the disk. */
async function breakOff(response, folder) {
  response.writeHead(200, { 'content-length': DUMP.length }).write(DUMP.slice(0, 4000));
  const held = () => readFileSync(`${folder}/${readdirSync(folder)[0]}`).length;
  await vi.waitFor(() => expect(held()).toBe(4000), { timeout: 60_000 });
  response.destroy();
}

beforeEach(() => void vi.spyOn(console, 'error').mockReturnValue());

test('a dump is downloaded under a User-Agent with the contact, and again only when it has changed', async () => {
  const files = { [LATEST]: DUMP };
  const { download, ranges, requests } = await startMirror(files);
  expect([await download(), await download()]).toEqual([[DUMP], [DUMP]]);
  expect(ranges()).toHaveLength(1);
  for (const { headers } of requests) expect(headers['user-agent']).toMatch(/^Tagprint\/[\d.]+ \(ops@example\.com\)$/);
  files[LATEST] = 'newer';
  expect(await download()).toEqual(['newer']);
});

test('a broken download goes on where it stopped, at once or in a later run', async () => {
  let call = 0;
  const { download, ranges, folder } = await startMirror({ [LATEST]: DUMP }, (_, response) => {
    if (++call === 1) void breakOff(response, folder);
    if (call === 2) response.writeHead(503).end();
    return call <= 2;
  });
  await expect(download()).rejects.toThrow(/answered 503.*The same command resumes it/);
  expect(await download()).toEqual([DUMP]);
  expect(ranges()).toEqual([undefined, 'bytes=4000-', 'bytes=4000-']);
});

test('a server that ignores ranges does not double the start', async () => {
  const { download, folder } = await startMirror({ [LATEST]: DUMP }, (request, response) => {
    if (request.headers.range) response.end(DUMP);
    else void breakOff(response, folder);
    return true;
  });
  expect(await download()).toEqual([DUMP]);
});

test("a month's shards are preferred, and are checked against their sums", async () => {
  const month = `/other/mediawiki_content_current/testwiki/${new Date().toISOString().slice(0, 7)}-01/xml/bzip2`;
  const sums = `${hash('sha256', 'one')}  a.xml.bz2\n${hash('sha256', 'two')}  ./b.xml.bz2\n`;
  const files = {
    [LATEST]: DUMP,
    [`${month}/SHA256SUMS`]: sums,
    [`${month}/a.xml.bz2`]: 'one',
    [`${month}/b.xml.bz2`]: 'bad',
  };
  const { download } = await startMirror(files);
  await expect(download()).rejects.toThrow('b.xml.bz2 does not match its checksum');
  files[`${month}/b.xml.bz2`] = 'two';
  expect(await download()).toEqual(['one', 'two']);
});

test('a wiki that the mirror lacks is named', async () => {
  await expect((await startMirror({})).download()).rejects.toThrow('There is no file or folder testwiki');
});

test.for([
  [403, {}, '403: the server forbids this download'],
  [429, { 'retry-after': '120' }, '429: too many requests have come from this address. Try again in 120 seconds'],
  [429, { 'retry-after': 'Fri, 08 Jan 2027 15:00:00 GMT' }, 'Try again after Fri, 08 Jan 2027 15:00:00 GMT'],
  [502, {}, '502: the server has a fault. Try again later'],
])('a %i at any step is reported as what it is, and ends the requests', async ([status, headers, message]) => {
  // Three months' checksums, the latest dump's headers, and the dump.
  for (const step of [1, 4, 5]) {
    let count = 0;
    const server = createServer((request, response) =>
      (++count === step
        ? response.writeHead(status, headers)
        : response.writeHead(request.url === LATEST ? 200 : 404)
      ).end(),
    );
    onTestFinished(() => close(server));
    await expect(downloadWiki('testwiki', await listen(server), makeFolder(), CONTACT)).rejects.toThrow(message);
    expect(count).toBe(step);
  }
});

test("Wikimedia's own server needs a contact, which must be an address", () => {
  expect(() => userAgent('https://dumps.wikimedia.org')).toThrow('Give --contact');
  for (const contact of ['me', 'a@b\r\nx: y', 'zoë@example.com']) expect(() => userAgent('', contact)).toThrow('ASCII');
  expect(userAgent('http://127.0.0.1')).toMatch(/^Tagprint\/[\d.]+$/);
});
