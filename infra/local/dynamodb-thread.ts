import type { IncomingMessage, Server } from 'node:http';
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { listen, refuseBrowsers } from './listen.ts';
import { type Level, purgeAfterDeletions } from './purge-table.ts';

const require = createRequire(import.meta.resolve('dynalite'));

// dynalite ends an iterator with `return`, which Level calls `close`. Without this, every query or listing leaks one.
const level = require('abstract-level') as Record<string, { prototype: Record<string, unknown> }>;
for (const { prototype } of [level.AbstractValueIterator, level.AbstractKeyIterator]) {
  prototype.return = prototype.close;
}

// dynalite does not hand out its database, which is one reason why its version is pinned.
const stores = require('dynalite/db/index.js') as { create: (options: object) => { db: Level } };
const store = stores.create({ path: workerData as string, createTableMs: 0 });
stores.create = () => store;
await store.db.open();
const finishPurging = purgeAfterDeletions(store.db);

const dynalite = require('dynalite') as (options: object) => Server;
const server = dynalite({});
refuseBrowsers(server);

// dynalite throws when a caller goes away in the middle of a request, as a function that times out does.
server.on('request', (request: IncomingMessage) => request.removeAllListeners('error'));

// The one message asks it to get ready for its end.
parentPort!.once('message', () => {
  server.removeAllListeners('request');
  void finishPurging().then(() => parentPort!.postMessage('purged'));
});

parentPort!.postMessage(await listen(server));
