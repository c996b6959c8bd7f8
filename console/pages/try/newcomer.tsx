import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { LIMITS } from '../../../shared/contract/limits.ts';
import { useLoad, useSettled } from '../../load.ts';
import { useSession } from '../../session.ts';
import { Segments } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Comparison } from '../../views/comparison.tsx';
import { EntityList, MarkedText } from '../../views/entities.tsx';
import { Fingerprint } from '../../views/fingerprint.tsx';
import { NoTarget } from '../../views/targets.tsx';
import { TagPicker } from './tag-picker.tsx';

const EXAMPLE =
  'On clear nights I carry a telescope up the mountain to photograph the Milky Way and the rings of Saturn. ' +
  'When it rains I stay in, bake bread and practise jazz on the piano.';

/** Without a system there is still a fingerprint to show. */
export function Newcomer({ system, startingTags }: { system?: string; startingTags: string[] }): VNode {
  const { client } = useSession();
  const [mode, setMode] = useState<'tags' | 'text'>(startingTags.length ? 'tags' : 'text');
  const [tags, setTags] = useState(startingTags);
  const [draft, setDraft] = useState(EXAMPLE);
  const text = useSettled(draft);
  const subject = mode === 'tags' ? { tags } : { text };
  // The entities' places are in the text that was sent, which typing may since have changed.
  const print = useLoad(async () => ({ ...(await client.fingerprint(subject)), sent: subject }), { on: subject });
  const { sent, entities = [] } = print.value ?? {};
  const modes = (
    <Segments label="Input" options={{ tags: 'Pick tags', text: 'Paste a text' }} value={mode} onChoose={setMode} />
  );
  return (
    <>
      <div class="columns">
        <Card title="What you say" lead="Nothing here is stored." tools={modes}>
          {mode === 'tags' ? (
            <TagPicker system={system} tags={tags} onChange={setTags} />
          ) : (
            <textarea
              aria-label="Text"
              placeholder="A profile, a post, an article…"
              maxLength={LIMITS.textLength}
              value={draft}
              onInput={({ currentTarget }) => setDraft(currentTarget.value)}
            />
          )}
          {sent?.text ? <MarkedText text={sent.text} entities={entities} /> : <EntityList entities={entities} />}
        </Card>
        <Card title="Your fingerprint" lead="Open a topic to see what is inside it.">
          <Loaded load={print} rows={5}>
            {({ topics, sent }) => <Fingerprint topics={topics} subject={sent} />}
          </Loaded>
        </Card>
      </div>
      {system ? <Comparison request={{ system, ...subject }} /> : <NoTarget />}
    </>
  );
}
