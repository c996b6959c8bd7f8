import type { VNode } from 'preact';
import type { Output } from '../../client/client.ts';
import { formatPercent } from '../format.ts';

type Entity = Output<'fingerprint'>['entities'][number];

const MOST_LISTED = 12;

/** The text, with each mention of an entity marked. */
export function MarkedText({ text, entities }: { text: string; entities: Entity[] }): VNode {
  const inOrder = entities.toSorted((a, b) => a.start - b.start);
  return (
    <p class="marked" role="group" aria-label="The text, with its entities marked" tabIndex={0}>
      {inOrder.map((entity, i) => [
        text.slice(inOrder[i - 1]?.end ?? 0, entity.start),
        <Mention entity={{ ...entity, mention: text.slice(entity.start, entity.end) }} />,
      ])}
      {text.slice(inOrder.at(-1)?.end ?? 0)}
    </p>
  );
}

/** The entities alone, where there is no running text. */
export function EntityList({ entities }: { entities: Entity[] }): VNode | null {
  const distinct = [...Map.groupBy(entities, ({ title }) => title).values()].map(([first]) => first);
  if (!distinct.length) return null;
  return (
    <p class="entities">
      <span class="muted">Understood as</span>
      {distinct.slice(0, MOST_LISTED).map((entity) => (
        <Mention entity={entity} />
      ))}
      {distinct.length > MOST_LISTED && <span class="muted">and {distinct.length - MOST_LISTED} more</span>}
    </p>
  );
}

/** The entity's title follows the mention where it says more. */
function Mention({ entity: { mention, title, confidence } }: { entity: Entity }): VNode {
  const [said, meant] = [mention.toLowerCase(), title.toLowerCase()];
  const gloss = meant.startsWith(`${said} (`)
    ? title.slice(mention.length + 2, -1)
    : said.startsWith(meant)
      ? ''
      : title;
  return (
    <mark title={`${title}, with a confidence of ${formatPercent(confidence)}`}>
      {mention}
      {gloss && <small> {gloss}</small>}
    </mark>
  );
}
