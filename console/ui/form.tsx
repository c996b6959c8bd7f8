import type { ComponentChildren, VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { Failure } from './states.tsx';

interface FormProps {
  submit: ComponentChildren;
  /** If it throws, the form shows why and keeps what was typed. */
  action: (fields: FormData, form: HTMLFormElement) => Promise<unknown>;
  look?: 'primary' | 'danger' | 'plain';
  /** Stands before the button that submits. */
  beside?: ComponentChildren;
  children?: ComponentChildren;
}

export function Form({ submit, action, look = 'primary', beside, children }: FormProps): VNode {
  const [{ busy, error }, setState] = useState<{ busy?: boolean; error?: Error }>({});
  const run = (form: HTMLFormElement): void => {
    setState({ busy: true });
    action(new FormData(form), form).then(
      () => setState({}),
      (error: Error) => setState({ error }),
    );
  };
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (!busy) run(event.currentTarget);
      }}
    >
      {children}
      {error && <Failure error={error} />}
      <div class="row submit">
        {beside}
        {/* A disabled button would lose the focus. */}
        <button class={look} aria-disabled={busy}>
          {submit}
        </button>
      </div>
    </form>
  );
}

/** What was typed into a field, or undefined if it is blank. */
export function readField(fields: FormData, name: string): string | undefined {
  return (fields.get(name) as string | null)?.trim() || undefined;
}

export function Field({ label, hint, children }: { label: string; hint?: string; children: ComponentChildren }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
      {hint && <small class="muted">{hint}</small>}
    </label>
  );
}

interface ChoiceProps<Value> {
  label: string;
  value: Value;
  onChoose: (value: Value) => void;
}

/** A few choices in a row, given as their labels by value. */
export function Segments<Value extends string>(props: ChoiceProps<Value> & { options: Record<Value, string> }): VNode {
  const name = useId();
  return (
    <div class="segments" role="radiogroup" aria-label={props.label}>
      {(Object.keys(props.options) as Value[]).map((value) => (
        <label>
          <input type="radio" name={name} checked={value === props.value} onChange={() => props.onChoose(value)} />
          {props.options[value]}
        </label>
      ))}
    </div>
  );
}

export function Select({
  label,
  value,
  onChoose,
  children,
}: ChoiceProps<string> & { children: ComponentChildren }): VNode {
  return (
    <select aria-label={label} value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value)}>
      {children}
    </select>
  );
}

/** Without `value`, a browser would tidy the spaces in a name. */
export function Options({ names }: { names: readonly string[] }): VNode {
  return (
    <>
      {names.map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))}
    </>
  );
}

export function Search({ label, value, onChoose }: ChoiceProps<string>): VNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={({ currentTarget }) => onChoose(currentTarget.value)}
    />
  );
}
