import type { ComponentChildren, VNode } from 'preact';
import { useId, useRef } from 'preact/hooks';
import { Form } from './form.tsx';

interface Props {
  /** On the button that asks, and on the one that confirms. */
  verb: string;
  question: string;
  action: () => Promise<unknown>;
  /** Of the button that asks. */
  look?: 'quiet';
  children: ComponentChildren;
}

/** A button that asks before it does what is hard to undo. Cancel has the focus. */
export function Confirm({ verb, question, action, look, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const close = (): void => dialog.current?.close();
  const cancel = (
    <button type="button" onClick={close}>
      Cancel
    </button>
  );
  return (
    <>
      <button class={look} aria-haspopup="dialog" onClick={() => dialog.current?.showModal()}>
        {verb}
      </button>
      <dialog ref={dialog} aria-labelledby={id}>
        <Form submit={verb} look="danger" beside={cancel} action={() => action().then(close)}>
          <h2 id={id}>{question}</h2>
          <p class="muted">{children}</p>
        </Form>
      </dialog>
    </>
  );
}
