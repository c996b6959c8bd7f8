import type { IncomingMessage, Server } from 'node:http';
import { createRequire } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { listen, refuseBrowsers } from './listen.ts';

const require = createRequire(import.meta.resolve('dynalite'));

// dynalite ends a query's iterator with `return`, which Level calls `close`. Without this, every query leaks one.
const { AbstractValueIterator: iterator } = require('abstract-level') as Record<
  string,
  { prototype: Record<string, unknown> }
>;
iterator.prototype.return = iterator.prototype.close;

const dynalite = require('dynalite') as (options: object) => Server;
const server = dynalite({ path: workerData as string, createTableMs: 0 });
refuseBrowsers(server);

// dynalite throws when a caller goes away in the middle of a request, as a function that times out does.
server.on('request', (request: IncomingMessage) => request.removeAllListeners('error'));

parentPort!.postMessage(await listen(server));
