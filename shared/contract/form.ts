import * as z from 'zod';
import { id } from './fields.ts';

/** How a person enters a value. */
export type FormControl =
  | { kind: 'switch' | 'text' | 'list' | 'json' }
  /** A list that commas cannot separate, since an id may hold one. */
  | { kind: 'ids' }
  | { kind: 'number'; min?: number; max?: number; isInteger: boolean }
  | { kind: 'choice'; choices: string[] }
  /** A list of objects that each have a text and a number, such as `{user, value}`. */
  | { kind: 'table'; columns: [key: string, number: string] };

export interface FormField {
  name: string;
  control: FormControl;
  isRequired: boolean;
  byDefault: unknown;
  meta: z.GlobalMeta;
}

/** Describes a request's fields, from which the command line makes flags and the console makes a form. */
export function describeFields(shape: z.ZodRawShape): FormField[] {
  return Object.entries(shape).map(([name, schema]) => {
    const { success, data } = z.safeParse(schema, undefined);
    const layers = unwrap(schema);
    const meta = Object.assign({}, ...layers.map((layer) => z.globalRegistry.get(layer))) as z.GlobalMeta;
    return { name, control: chooseControl(layers[0]), isRequired: !success, byDefault: data, meta };
  });
}

/** A schema and those that `optional`, `default` and `nullable` wrapped in it, the innermost first. */
function unwrap(type: z.core.$ZodType): z.core.$ZodType[] {
  const isWrapper = type instanceof z.ZodOptional || type instanceof z.ZodDefault || type instanceof z.ZodNullable;
  return isWrapper ? [...unwrap(type.unwrap()), type] : [type];
}

function chooseControl(type: z.core.$ZodType): FormControl {
  if (type instanceof z.ZodBoolean) return { kind: 'switch' };
  if (type instanceof z.ZodString) return { kind: 'text' };
  if (type instanceof z.ZodEnum) return { kind: 'choice', choices: type.options.map(String) };
  if (type instanceof z.ZodNumber) {
    const [min, max] = [type.minValue, type.maxValue].map((limit) => (Number.isFinite(limit) ? limit! : undefined));
    return { kind: 'number', min, max, isInteger: !!type.format?.includes('int') };
  }
  const item = type instanceof z.ZodArray ? type.element : undefined;
  if (item === id) return { kind: 'ids' };
  if (item instanceof z.ZodString || item instanceof z.ZodEnum) return { kind: 'list' };
  const [key, number, other] = item instanceof z.ZodObject ? Object.entries(item.shape) : [];
  const isTable = key?.[1] instanceof z.ZodString && number?.[1] instanceof z.ZodNumber && !other;
  return isTable ? { kind: 'table', columns: [key[0], number[0]] } : { kind: 'json' };
}
