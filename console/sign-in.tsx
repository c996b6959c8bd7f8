import type { VNode } from 'preact';
import { openSession } from './session.ts';
import { Field, Form } from './ui/form.tsx';
import { Failure, Skeleton } from './ui/states.tsx';
import { Whorl } from './views/whorl.tsx';

interface Props {
  /** Whether a key from a link, or from earlier, is being checked. */
  busy: boolean;
  /** Why that key was refused. */
  error?: Error;
  onKey: (key: string) => void;
}

export function SignIn({ busy, error, onKey }: Props): VNode {
  const check = async (fields: FormData): Promise<void> =>
    onKey((await openSession(fields.get('key') as string)).secret);
  return (
    <main class="sign-in">
      <Whorl shares={[0.2, 0.25, 0.25, 0.3]} />
      <h1>Tagprint</h1>
      <p class="muted">Recommendations that are personal from the first call, and say why.</p>
      {busy ? (
        <Skeleton rows={2} />
      ) : (
        <div class="card stack">
          {error && <Failure error={error} />}
          <Form submit="Sign in" action={check}>
            <Field label="Admin key" hint="It is kept until this tab closes.">
              <input name="key" type="password" placeholder="tp_…" autocomplete="off" required autofocus />
            </Field>
          </Form>
        </div>
      )}
    </main>
  );
}
