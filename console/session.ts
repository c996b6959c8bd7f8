import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { type Client, createClient, type Output } from '../client/client.ts';
import { allows } from '../shared/contract/route.ts';

export interface Session {
  secret: string;
  client: Client;
  caller: Output<'getCaller'>;
}

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  return useContext(SessionContext)!;
}

/** Throws if the key is refused, or lacks the admin scope. */
export async function openSession(secret: string): Promise<Session> {
  const client = createClient({ url: location.origin, key: secret });
  const caller = await client.getCaller({});
  if (!allows(caller.key.scopes, 'admin')) throw new Error('The console needs a key with the admin scope.');
  return { secret, client, caller };
}
