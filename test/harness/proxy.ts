import { once } from 'node:events';
import { Agent, createServer, type IncomingHttpHeaders, type IncomingMessage, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { close, listen } from '../../infra/local/listen.ts';
import { parseS3Request } from '../../infra/local/s3-protocol.ts';
import type { AllEndpoints } from '../../infra/local/stack.ts';

export type Service = keyof AllEndpoints;

export interface Call {
  /** The function whose credentials signed it, or `local` for the queues' pollers. */
  caller: string;
  service: Service;
  operation: string;
  url: string;
  method: string;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Answer {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer | string;
}

/** May answer by itself, or forward the call any number of times, with its own body or another. */
export type Intercept = (call: Call, forward: (body?: Buffer | string) => Promise<Answer>) => Promise<Answer>;

const SERVICES: Service[] = ['dynamodb', 's3', 'sqs', 'sfn'];

/** Stands between the functions and the services. Its endpoints outlive the stack, which may be restarted behind it. */
export async function startProxy(intercept: Intercept) {
  const agent = new Agent({ keepAlive: true });
  let upstream: AllEndpoints;

  async function forward({ service, url, method, headers }: Call, body: Buffer | string, signal: AbortSignal) {
    const sent = request(upstream[service] + url, { method, agent, signal, headers: sized(headers, body) }).end(body);
    const [answer] = await once(
      sent.on('error', () => {}),
      'response',
    );
    return { status: answer.statusCode, headers: answer.headers, body: await buffer(answer) };
  }

  const servers = SERVICES.map((service) =>
    createServer((incoming, response) => {
      const gone = new AbortController();
      response.on('close', () => response.writableEnded || gone.abort());
      callOf(service, incoming)
        .then((call) => intercept(call, (body = call.body) => forward(call, body, gone.signal)))
        .then(({ status, headers, body }) => response.writeHead(status, sized(headers, body)).end(body))
        .catch(() => response.destroy());
    }),
  );
  const urls = await Promise.all(servers.map((server) => listen(server)));

  return {
    /** Gives the endpoints to use in place of these. */
    leadTo(endpoints: AllEndpoints): AllEndpoints {
      upstream = endpoints;
      return Object.fromEntries(SERVICES.map((service, i) => [service, urls[i]])) as AllEndpoints;
    },
    stop(): void {
      servers.forEach(close);
      agent.destroy();
    },
  };
}

async function callOf(service: Service, incoming: IncomingMessage): Promise<Call> {
  const { url = '', method = '', headers } = incoming;
  const body = await buffer(incoming);
  // A link is signed in its query, and a form in its fields.
  const signed = headers.authorization ?? decodeURIComponent(url) + body.toString('latin1', 0, 4096);
  const caller = /Credential(?:=|"\s+)(\w+)\//.exec(signed)?.[1] ?? '';
  const operation =
    service === 's3' ? parseS3Request(incoming).operation : String(headers['x-amz-target']).split('.')[1];
  return { caller, service, operation: operation ?? 'Unknown', url, method, headers, body };
}

function sized(headers: IncomingHttpHeaders, body: Buffer | string): IncomingHttpHeaders {
  const { 'transfer-encoding': _chunked, 'x-amz-crc32': _checksum, expect: _expect, ...kept } = headers;
  return { ...kept, 'content-length': String(Buffer.byteLength(body)) };
}
