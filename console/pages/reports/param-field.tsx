import type { VNode } from 'preact';
import type { FormControl, FormField } from '../../../shared/contract/form.ts';
import { toLabel } from '../../format.ts';
import { Field } from '../../ui/form.tsx';

/** The values that a field's `x-choices` stands for. */
export type Choices = Record<NonNullable<FormField['meta']['x-choices']>, string[]>;

interface Props {
  field: FormField;
  choices: Choices;
}

const HINTS: Partial<Record<FormControl['kind'], string>> = {
  list: 'Separated by commas',
  ids: 'One on each line',
  table: 'As JSON',
  json: 'As JSON',
};

const getLabel = ({ name, meta }: FormField): string => meta.title ?? toLabel(name);

/** The form field for one of a job's parameters. */
export function ParamField({ field, choices }: Props): VNode {
  const { name, control, byDefault } = field;
  if (control.kind === 'switch') {
    return (
      <label class="row">
        <input name={name} type="checkbox" defaultChecked={byDefault === true} /> {getLabel(field)}
      </label>
    );
  }
  return (
    <Field label={getLabel(field)} hint={HINTS[control.kind]}>
      <ParamInput field={field} choices={choices} />
    </Field>
  );
}

function ParamInput({ field: { name, control, isRequired, byDefault, meta }, choices }: Props): VNode {
  const offered = control.kind === 'choice' ? control.choices : meta['x-choices'] && choices[meta['x-choices']];
  if (offered && control.kind !== 'list') {
    // The default comes first, so that it is selected.
    const values = new Set(isRequired ? offered : [(byDefault as string | undefined) ?? '', ...offered]);
    return (
      <select name={name} required={isRequired}>
        {[...values].map((value) => (
          <option key={value} value={value}>
            {meta['x-labels']?.[value] ?? (value || 'The default')}
          </option>
        ))}
      </select>
    );
  }
  const common = { name, required: isRequired };
  if (control.kind === 'ids' || control.kind === 'table' || control.kind === 'json') return <textarea {...common} />;
  const placeholder = (byDefault as string | number | string[] | undefined)?.toString();
  if (control.kind !== 'number') return <input {...common} placeholder={placeholder} />;
  const { min, max, isInteger } = control;
  return <input {...common} type="number" min={min} max={max} step={isInteger ? 1 : 'any'} placeholder={placeholder} />;
}

/** The value that was entered, or undefined for a blank field, which gets its default from the API. */
export function readParam(field: FormField, entries: FormData): unknown {
  const { kind } = field.control;
  if (kind === 'switch') return entries.has(field.name);
  const text = entries.get(field.name) as string;
  if (!text) return undefined;
  if (kind === 'text' || kind === 'choice') return text;
  if (kind === 'number') return Number(text);
  if (kind === 'list') return text.split(',').map((value) => value.trim());
  if (kind === 'ids') return text.split(/\r?\n/).filter(Boolean);
  try {
    return JSON.parse(text);
  } catch {
    throw new Error(`${getLabel(field)}: Must be JSON`);
  }
}
