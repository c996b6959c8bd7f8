import type { AttributeValue } from '@aws-sdk/client-dynamodb';
import { marshall, unmarshall } from '@aws-sdk/util-dynamodb';
import { checkFormat, FORMAT } from '../../core/format.ts';
import type { Condition, Key } from './table.ts';

// Items and expressions as DynamoDB takes and gives them.

export type Attributes = Record<string, AttributeValue>;

const toAttributes = (fields: object): Attributes => marshall(fields, { removeUndefinedValues: true });
export const stored = (item: Key): Attributes => toAttributes({ ...item, format: FORMAT });
export const storedKey = ({ pk, sk }: Key): Attributes => toAttributes({ pk, sk });

export function checked<T>(attributes: Attributes): T & Key {
  const item = unmarshall(attributes);
  checkFormat(item.format, 'An item in the table');
  return item as T & Key;
}

export function placeholders(expression: string, values: Record<string, unknown> = {}): object {
  const known: Record<string, unknown> = { zero: 0, one: 1, ...values };
  const named = (pattern: RegExp, meaning: (name: string) => unknown): object | undefined => {
    const found = expression.match(pattern);
    return found ? Object.fromEntries(found.map((token) => [token, meaning(token.slice(1))])) : undefined;
  };
  const used = named(/:\w+/g, (name) => known[name]);
  return {
    ExpressionAttributeNames: named(/#\w+/g, (name) => name),
    ExpressionAttributeValues: used && toAttributes(used),
  };
}

export function compileCondition({ if: ConditionExpression, values }: Condition): object {
  return ConditionExpression ? { ConditionExpression, ...placeholders(ConditionExpression, values) } : {};
}
