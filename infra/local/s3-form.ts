import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import type { Body, Objects } from './objects.ts';
import { S3Error } from './s3-protocol.ts';

interface Policy {
  expiration: string;
  conditions: (Record<string, string> | [string, number, number])[];
}

/** Stores the file of a presigned POST, within the policy's expiry, key and sizes. Signatures are not checked. */
export async function receiveForm(request: IncomingMessage, objects: Objects): Promise<{ key: string; body: Body }> {
  if (!request.headers['content-length']) throw new S3Error(411, 'MissingContentLength', 'Give a Content-Length');
  const fields = new Map<string, string>();
  const form = new Busboy({ headers: request.headers as BusboyHeaders, isPartAFile: (name) => name === 'file' });
  form.on('field', (name, value) => fields.set(name.toLowerCase(), value));
  request.on('error', (error) => form.destroy(error)).pipe(form);
  const [, file] = (await Promise.race([once(form, 'file'), once(form, 'finish')])) as [string?, Readable?];
  if (!file) throw new S3Error(400, 'InvalidArgument', 'POST requires exactly one file upload per request');
  form.on('error', (error) => file.destroy(error as Error));

  const [min, max] = sizesAllowedBy(fields);
  async function* bounded(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    let size = 0;
    for await (const chunk of chunks) {
      if ((size += chunk.length) > max) throw new S3Error(400, 'EntityTooLarge', 'The upload exceeds the maximum size');
      yield chunk;
    }
    if (size < min) throw new S3Error(400, 'EntityTooSmall', 'The upload is below the minimum size');
  }
  return { key: fields.get('key')!, body: await objects.receive(bounded(file)) };
}

function sizesAllowedBy(fields: Map<string, string>): [number, number] {
  const refusal = (reason: string): S3Error =>
    new S3Error(403, 'AccessDenied', `Invalid according to Policy: ${reason}`);
  if (!fields.has('policy')) throw refusal('no policy precedes the file');
  const { expiration, conditions } = JSON.parse(atob(fields.get('policy')!)) as Policy;
  if (Date.parse(expiration) < Date.now()) throw refusal('Policy expired');
  if (!conditions.some((condition) => 'key' in condition && condition.key === fields.get('key'))) {
    throw refusal('Policy Condition failed: key');
  }
  const [, min = 0, max = Infinity] = conditions.find((condition) => Array.isArray(condition)) ?? [];
  return [min, max];
}
