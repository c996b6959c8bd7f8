import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { LIMITS } from '../../../shared/contract/limits.ts';
import { useCall } from '../../load.ts';
import { Icon } from '../../ui/icon.tsx';
import { Loaded } from '../../ui/states.tsx';

interface Props {
  /** Where suggestions come from. */
  system?: string;
  tags: string[];
  onChange: (tags: string[]) => void;
}

export function TagPicker({ system, tags, onChange }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const add = (more: string[]): void =>
    onChange([...new Set([...tags, ...more.map((tag) => tag.trim()).filter(Boolean)])]);
  // The chip that was pressed goes away. The focus stays near, but not in the field, which would raise a phone's keyboard.
  const keepFocus = (): void => box.current?.focus({ preventScroll: true });
  return (
    <div class="stack" ref={box} tabIndex={-1}>
      <form
        class="chips tag-box"
        onSubmit={(event) => {
          event.preventDefault();
          add((new FormData(event.currentTarget).get('tags') as string).split(','));
          event.currentTarget.reset();
        }}
      >
        {tags.map((tag) => (
          <button
            key={tag}
            type="button"
            class="chip picked"
            aria-label={`Remove ${tag}`}
            onClick={() => {
              onChange(tags.filter((other) => other !== tag));
              keepFocus();
            }}
          >
            {tag} <Icon name="close" />
          </button>
        ))}
        <input
          name="tags"
          aria-label="Add a tag"
          placeholder="Add a tag…"
          autocomplete="off"
          maxLength={LIMITS.tagLength}
        />
      </form>
      {system && (
        <Suggestions
          system={system}
          tags={tags}
          onPick={(tag) => {
            add([tag]);
            keepFocus();
          }}
        />
      )}
    </div>
  );
}

function Suggestions({
  system,
  tags,
  onPick,
}: {
  system: string;
  tags: string[];
  onPick: (tag: string) => void;
}): VNode {
  return (
    <Loaded load={useCall('recommend', { system, kind: 'tags', tags, limit: 14 })} rows={2}>
      {({ items }) => (
        <div class="chips" role="group" aria-label="Suggested tags">
          <span class="muted">{items.length ? 'Suggested' : `There are no tags to suggest in ${system}.`}</span>
          {items.map(({ id }) => (
            <button key={id} class="chip" onClick={() => onPick(id)}>
              <Icon name="plus" /> {id}
            </button>
          ))}
        </div>
      )}
    </Loaded>
  );
}
