import type { AttributeValue } from '@aws-sdk/client-dynamodb';
import { marshall, unmarshall } from '@aws-sdk/util-dynamodb';
import type { Key, RawItem } from './item.ts';

// Items and expressions as DynamoDB takes and gives them.

export type Attributes = Record<string, AttributeValue>;

export const toAttributes = (fields: object): Attributes => marshall(fields, { removeUndefinedValues: true });
export const toKeyAttributes = ({ pk, sk }: Key): Attributes => toAttributes({ pk, sk });
export const fromAttributes = (attributes: Attributes): RawItem => unmarshall(attributes) as RawItem;

/** The names and values that an expression uses. DynamoDB refuses any that it does not. */
export function bindPlaceholders(expression: string, values: Record<string, unknown> = {}): object {
  const known: Record<string, unknown> = { zero: 0, one: 1, ...values };
  const bind = (pattern: RegExp, meaning: (name: string) => unknown): object | undefined => {
    const found = expression.match(pattern);
    return found ? Object.fromEntries(found.map((token) => [token, meaning(token.slice(1))])) : undefined;
  };
  const used = bind(/:\w+/g, (name) => known[name]);
  return {
    ExpressionAttributeNames: bind(/#\w+/g, (name) => name),
    ExpressionAttributeValues: used && toAttributes(used),
  };
}
