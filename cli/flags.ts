import { type Command, Option } from 'commander';
import type * as z from 'zod';
import { type FormControl, describeFields, type FormField } from '../shared/contract/form.ts';
import { json, list } from './arguments.ts';

interface Flag {
  /** What `--help` shows for the value. A switch has none. */
  value?: string;
  parse?(this: void, text: string, before: unknown): unknown;
  /** How to write the value. */
  hint?: string;
}

/** Adds a flag for each field of a request. The API applies the defaults and checks the values. */
export function addFlags(command: Command, shape: z.ZodRawShape): Command {
  for (const field of describeFields(shape)) command.addOption(createOption(field));
  return command;
}

/** The parsed flags as a request, with the files of tables replaced by their rows. */
export async function readFlags(flags: Record<string, unknown>, shape: z.ZodRawShape): Promise<object> {
  const request = { ...flags };
  for (const { name, control } of describeFields(shape)) {
    if (control.kind !== 'table' || flags[name] === undefined) continue;
    request[name] = await (await import('./sheet.ts')).readKeyedNumbers(flags[name] as string, control.columns);
  }
  return request;
}

/** A sentence of the API's documentation, as `--help` writes it. */
export function toHelp(description: string): string {
  return description.replace(/^./, (first) => first.toLowerCase()).replaceAll('`', '');
}

function createOption(field: FormField): Option {
  const { control, isRequired, byDefault, meta } = field;
  const name = field.name.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const help = toHelp(meta.description ?? meta.title ?? '');
  if (byDefault === true) return new Option(`--no-${name}`, `do not ${help}`);

  const { value, parse, hint } = chooseFlag(name, control);
  const shownDefault = Array.isArray(byDefault) ? byDefault.join() : byDefault;
  const notes = [hint, ['string', 'number'].includes(typeof shownDefault) && `default: ${shownDefault as string}`];
  const note = notes.filter(Boolean).join('; ');
  const option = new Option(`--${name}${value ? ` <${value}>` : ''}`, note ? `${help} (${note})`.trim() : help);
  if (parse) option.argParser(parse);
  if (control.kind === 'choice') option.choices(control.choices);
  return option.makeOptionMandatory(isRequired);
}

function chooseFlag(name: string, control: FormControl): Flag {
  switch (control.kind) {
    case 'switch':
      return {};
    case 'number':
      return { value: 'n', parse: Number };
    case 'text':
    case 'choice':
      return { value: name };
    case 'list':
      return { value: 'list', parse: list, hint: 'separated by commas' };
    case 'ids':
      return { value: 'id', parse: (text, before: string[] = []) => [...before, text], hint: 'repeatable' };
    case 'table':
      return { value: 'file', hint: `a table with the columns ${control.columns.join(' and ')}` };
    case 'json':
      return { value: 'json', parse: json };
  }
}
