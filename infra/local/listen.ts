import { once } from 'node:events';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

/** The only address that anything local listens on. */
export const LOOPBACK = '127.0.0.1';

/** Returns the server's URL. */
export async function listen(server: Server, port = 0): Promise<string> {
  // Closing idle connections would race with the clients that reuse them, and a large upload takes its time.
  server.keepAliveTimeout = 0;
  server.requestTimeout = 0;
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw cause;
    throw new Error(`Port ${port} is in use. Choose another with --port, or any free one with --port 0`, { cause });
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
}

/** The table and queue emulators check no signature, and would let any web page that finds their port use them. */
export function refuseBrowsers(server: Server): void {
  server.prependListener('request', ({ headers, socket }) => headers.origin && socket.destroy());
}

export function close(server: Server): void {
  server.close();
  server.closeAllConnections();
}

/** The whole body, or undefined if it is over the limit. The rest is still read, so that the client hears why. */
export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  request.on('data', (chunk: Buffer) => (size += chunk.length) <= maxBytes && chunks.push(chunk));
  await once(request, 'end');
  return size <= maxBytes ? Buffer.concat(chunks) : undefined;
}

export function sendJson(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
