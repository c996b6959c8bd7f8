import type { VNode } from 'preact';
import { useKeys } from './keys.ts';
import { useLoad } from './load.ts';
import { openSession, type Session, SessionContext } from './session.ts';
import { Shell } from './shell.tsx';
import { SignIn } from './sign-in.tsx';

export function App(): VNode {
  const [keys, setKeys] = useKeys();
  const { value: sessions = [], error, busy } = useLoad(() => openSessions(keys), { on: keys });
  const session = sessions.find(({ secret }) => keys.includes(secret));
  if (!session) return <SignIn busy={busy && keys.length > 0} error={error} onKey={(key) => setKeys([key])} />;
  return (
    <SessionContext value={session}>
      <Shell
        key={session.secret}
        sessions={sessions}
        onChoose={(secret) => setKeys([...new Set([secret, ...keys])])}
        onSignOut={() => setKeys([])}
      />
    </SessionContext>
  );
}

/** One key that no longer works does not lock the reader out of the other apps. */
async function openSessions(keys: string[]): Promise<Session[]> {
  const attempts = keys.map(openSession);
  const opened = (await Promise.allSettled(attempts)).filter((attempt) => attempt.status === 'fulfilled');
  return opened.length ? opened.map(({ value }) => value) : Promise.all(attempts);
}
