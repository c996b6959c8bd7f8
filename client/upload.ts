import { LIMITS } from '../shared/contract/limits.ts';
import type { Client, Input, Output } from './client.ts';

export type UploadStatus = Output<'getUpload'>;

export interface WaitOptions {
  /** `served` unless given. A failed upload ends the wait too. */
  until?: 'stored' | 'served';
  onProgress?: (status: UploadStatus) => void;
}

const POLL_MS = { first: 50, last: 2000 };

/** Sends a file to the bucket, where its import starts by itself. */
export async function sendFile(client: Client, file: Blob, options: Input<'createUpload'> = {}): Promise<UploadStatus> {
  if (file.size > LIMITS.fileBytes) {
    throw new Error(`The file is larger than ${LIMITS.fileBytes / 2 ** 30} GiB. Gzip it, or split it into several.`);
  }
  const { url, fields, ...status } = await client.createUpload(options);
  await postForm({ url, fields }, file);
  return status;
}

/** Posts a file with a presigned form. */
export async function postForm(
  { url, fields }: Pick<Output<'createUpload'>, 'url' | 'fields'>,
  file: Blob,
): Promise<void> {
  const body = new FormData();
  for (const [name, value] of Object.entries(fields)) body.append(name, value);
  body.append('file', file, 'upload');
  // To be able to follow a redirect, `fetch` would keep the whole body in memory.
  const response = await fetch(url, { method: 'POST', body, redirect: 'error' }).catch((error: Error) => {
    throw new Error(`The file did not reach the bucket: ${((error.cause ?? error) as Error).message}`, {
      cause: error,
    });
  });
  if (response.ok) return;
  const [, cause = response.statusText] = /<Message>(.*?)<\/Message>/.exec(await response.text()) ?? [];
  throw new Error(`The bucket refused the file: ${cause}`);
}

/** Polls less often as time passes, so that the wait is never more than a tenth longer than the work. */
export async function awaitUpload(
  client: Client,
  id: string,
  { until = 'served', onProgress }: WaitOptions = {},
): Promise<UploadStatus> {
  for (const start = Date.now(); ;) {
    const status = await client.getUpload({ id });
    onProgress?.(status);
    if ([until, 'served', 'failed'].includes(status.state)) return status;
    const pause = Math.min(POLL_MS.last, Math.max(POLL_MS.first, (Date.now() - start) / 10));
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
