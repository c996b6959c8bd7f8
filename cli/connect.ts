import type { Client } from '../client/client.ts';
import { findRunningStack } from './running-stacks.ts';

/** The deployment that the environment names, or else the local stack. */
export function findTarget(): { url: string; key: string } {
  const { TAGPRINT_URL: url, TAGPRINT_KEY: key } = process.env;
  if (url && key) return { url, key };
  if (url === undefined && key === undefined) return findRunningStack();
  throw new Error(
    `${url ? 'TAGPRINT_KEY' : 'TAGPRINT_URL'} is not set. Set both TAGPRINT_URL and TAGPRINT_KEY, or neither`,
  );
}

/** A command that writes says where, on standard error. */
export async function connect({ writes = false } = {}): Promise<Client> {
  const { url, key } = findTarget();
  const { createClient } = await import('../client/client.ts');
  const client = createClient({ url, key });
  if (writes) console.error(`Writing to ${new URL(url).origin}`);
  return client;
}
