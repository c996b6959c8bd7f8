import { subscribe } from 'node:diagnostics_channel';
import type { Server } from 'node:http';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { parentPort, workerData } from 'node:worker_threads';
import { startFauxqs } from 'fauxqs';
import { LOOPBACK, refuseBrowsers } from './listen.ts';

const dataDir = workerData as string;

// fauxqs listens on every interface and has no setting for it, which is why its version is pinned.
subscribe('fastify.initialization', (message) => {
  const { fastify } = message as { fastify: { server: Server; listen: (options: object) => unknown } };
  const listen = fastify.listen.bind(fastify);
  fastify.listen = (options) => listen({ ...options, host: LOOPBACK });
  refuseBrowsers(fastify.server);
});

// Whoever was working on a message is gone, so it need not stay hidden until its visibility times out.
{
  using database = new DatabaseSync(join(dataDir, 'fauxqs.db'));
  if (database.prepare("SELECT 1 FROM sqlite_master WHERE name = 'sqs_messages'").get()) {
    database.exec('UPDATE sqs_messages SET receipt_handle = NULL, visibility_deadline = NULL');
  }
}

const { port } = await startFauxqs({ port: 0, dataDir, logger: false });
parentPort!.postMessage(`http://${LOOPBACK}:${port}`);
