import { type Command, Option } from 'commander';
import * as z from 'zod';
import { id } from '../shared/contract/fields.ts';
import { json, list } from './arguments.ts';

interface Flag {
  /** What `--help` shows for the value. A switch has none. */
  value?: string;
  parse?(this: void, text: string, before: unknown): unknown;
  choices?: string[];
  /** How to write the value. */
  hint?: string;
}

/** Adds a flag for each field of a request. The API applies the defaults and checks the values. */
export function addFlags(command: Command, fields: z.ZodRawShape): Command {
  for (const [name, field] of Object.entries(fields)) command.addOption(createOption(name, field as z.ZodType));
  return command;
}

/** The parsed flags as a request, with the files of tables replaced by their rows. */
export async function readFlags(flags: Record<string, unknown>, fields: z.ZodRawShape): Promise<object> {
  const request = { ...flags };
  for (const [name, path] of Object.entries(flags)) {
    const columns = findColumns(unwrap(fields[name]));
    if (columns) request[name] = await (await import('./sheet.ts')).readKeyedNumbers(path as string, columns);
  }
  return request;
}

/** A sentence of the API's documentation, as `--help` writes it. */
export function toHelp(description: string): string {
  return description.replace(/^./, (first) => first.toLowerCase()).replaceAll('`', '');
}

function createOption(field: string, schema: z.ZodType): Option {
  const name = field.replaceAll(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  const help = toHelp(schema.description ?? schema.meta()?.title ?? '');
  const { success: isOptional, data: byDefault } = schema.safeParse(undefined);
  if (byDefault === true) return new Option(`--no-${name}`, `do not ${help}`);

  const { value, parse, choices, hint } = chooseFlag(name, unwrap(schema));
  const shownDefault = Array.isArray(byDefault) ? byDefault.join() : byDefault;
  const notes = [hint, ['string', 'number'].includes(typeof shownDefault) && `default: ${shownDefault as string}`];
  const note = notes.filter(Boolean).join('; ');
  const option = new Option(`--${name}${value ? ` <${value}>` : ''}`, note ? `${help} (${note})`.trim() : help);
  if (parse) option.argParser(parse);
  if (choices) option.choices(choices);
  return option.makeOptionMandatory(!isOptional);
}

function chooseFlag(name: string, type: z.core.$ZodType): Flag {
  if (type instanceof z.ZodBoolean) return {};
  if (type instanceof z.ZodNumber) return { value: 'n', parse: Number };
  if (type instanceof z.ZodString) return { value: name };
  if (type instanceof z.ZodEnum) return { value: name, choices: type.options.map(String) };
  const columns = findColumns(type);
  if (columns) return { value: 'file', hint: `a table with the columns ${columns.join(' and ')}` };
  const item = type instanceof z.ZodArray ? type.element : undefined;
  // An id may hold a comma.
  if (item === id)
    return { value: 'id', parse: (text, before: string[] = []) => [...before, text], hint: 'repeatable' };
  const isText = item instanceof z.ZodString || item instanceof z.ZodEnum;
  return isText ? { value: 'list', parse: list, hint: 'separated by commas' } : { value: 'json', parse: json };
}

/** A list of objects that each have a text and a number, such as `{user, value}`, is read from a table. */
function findColumns(type: z.core.$ZodType): [key: string, number: string] | undefined {
  if (!(type instanceof z.ZodArray && type.element instanceof z.ZodObject)) return undefined;
  const [key, number, other] = Object.entries(type.element.shape);
  return key?.[1] instanceof z.ZodString && number?.[1] instanceof z.ZodNumber && !other
    ? [key[0], number[0]]
    : undefined;
}

function unwrap(type: z.core.$ZodType): z.core.$ZodType {
  const isWrapper = type instanceof z.ZodOptional || type instanceof z.ZodDefault || type instanceof z.ZodNullable;
  return isWrapper ? unwrap(type.unwrap()) : type;
}
