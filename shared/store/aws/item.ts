import type { RecordType } from '../../core/record-type.ts';

export interface Key {
  pk: string;
  sk: string;
}

/** An item as it is stored. Only its key may be used before `upgradeItem`. */
export interface RawItem extends Key {
  /** The version of its record type. */
  format: number;
}

/** Expressions write every attribute as `#name`, and every value as `:name` with `values.name`. */
export interface Condition {
  if?: string;
  values?: Record<string, unknown>;
}

export interface Change extends Condition {
  /** The clauses of SET, such as `#a = :a`. */
  set?: string[];
  remove?: string[];
}

export function upgradeItem<T>(type: RecordType<T>, item: RawItem): T & Key {
  return type.upgrade(item, item.format) as T & Key;
}

/** A clause of `Change.set` that counts up. The SDK may apply it twice, so it suits versions and never money. */
export function increment(attribute: string, by = ':one'): string {
  return `${attribute} = if_not_exists(${attribute}, :zero) + ${by}`;
}

/** Expressions name the attributes of the current version, so they must meet no other. */
export function withCurrentVersion({ version }: RecordType<unknown>, condition: Condition): Required<Condition> {
  const isCurrent = 'attribute_not_exists(#pk) OR #format = :format';
  return {
    if: condition.if ? `(${isCurrent}) AND (${condition.if})` : isCurrent,
    values: { ...condition.values, format: version },
  };
}

/** Holds while an item's numbers, strings and booleans are as they were read. */
export function whileUnchanged(item: RawItem): Required<Condition> {
  const scalars = Object.entries(item).filter(([, value]) => typeof value !== 'object');
  return { if: scalars.map(([name]) => `#${name} = :${name}`).join(' AND '), values: Object.fromEntries(scalars) };
}

/** The change that sets these fields. One that is undefined is left as it is. */
export function assign(fields: object): Required<Pick<Change, 'set' | 'values'>> {
  const defined = Object.entries(fields).filter(([, value]) => value !== undefined);
  return { set: defined.map(([name]) => `#${name} = :${name}`), values: Object.fromEntries(defined) };
}
