import type { VNode } from 'preact';
import { Badge } from '../../ui/layout.tsx';
import { type Schema, listVariants } from './document.ts';

/** Whichever is the exception: a request has few required fields, and an answer few optional ones. */
export type Marked = 'required' | 'optional';

/** An object's fields, and those of the objects within it. Of a union of objects, each in turn. */
export function Fields({ schema, marked }: { schema: Schema; marked: Marked }): VNode {
  return (
    <>
      {listObjects(schema).map(({ properties = {}, required = [] }, i) => (
        <ul class="schema">
          {i > 0 && <li class="muted">Or else:</li>}
          {Object.entries(properties as Record<string, Schema>).map(([name, field]) => (
            <li>
              <div class="row">
                <code>{name}</code>
                <small class="muted">
                  {describeType(field)}
                  {field.default !== undefined && `, by default ${JSON.stringify(field.default)}`}
                </small>
                {required.includes(name) === (marked === 'required') && <Badge>{marked}</Badge>}
              </div>
              {field.description && (
                <p>
                  <Prose text={field.description} />
                </p>
              )}
              <Fields schema={field} marked={marked} />
            </li>
          ))}
        </ul>
      ))}
    </>
  );
}

/** Text in which backticks mark code. */
export function Prose({ text }: { text: string }): VNode {
  return <>{text.split('`').map((part, i) => (i % 2 ? <code>{part}</code> : part))}</>;
}

function listObjects(schema: Schema): Schema[] {
  return listVariants(schema).flatMap((variant) => {
    const member = findMember(variant);
    return variant.properties ? [variant] : member ? listObjects(member) : [];
  });
}

/** What a list or a map holds. */
function findMember({ items, additionalProperties }: Schema): Schema | undefined {
  return [items, additionalProperties].find((member): member is Schema => typeof member === 'object');
}

function describeType(schema: Schema): string {
  const names = listVariants(schema).flatMap((variant) => {
    const { type = 'any', format, const: only, enum: choices = only === undefined ? undefined : [only] } = variant;
    const member = findMember(variant);
    if (choices) return choices.map((choice) => JSON.stringify(choice));
    if (member && !variant.properties) return `${type === 'array' ? 'list' : 'map'} of ${describeType(member)}`;
    return format ?? type;
  });
  return [...new Set(names)].join(' | ');
}
