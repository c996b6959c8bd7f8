import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Input, Output } from '../../client/client.ts';
import { formatPercent } from '../format.ts';
import { useCall } from '../load.ts';
import { Disclosure } from '../ui/disclosure.tsx';
import { Bar } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { COLOURED, pickColour, Whorl } from './whorl.tsx';

type Topics = Output<'fingerprint'>['topics'];
type Subject = Input<'fingerprint'>;

/** The strongest topics first. Each opens into its subtopics, for which it asks about `subject` again. */
export function Fingerprint({ topics, subject }: { topics: Topics; subject: Subject }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const ranked = rank(topics);
  const present = ranked.filter(([, share]) => share > 0);
  return (
    <div class="fingerprint">
      <Whorl shares={present.map(([, share]) => share)} />
      {present.length ? (
        <div class="topics">
          {(showsAll ? ranked : present.slice(0, COLOURED)).map(([topic, share], i) => {
            const line = <Topic name={topic} share={share} most={present[0][1]} colour={pickColour(i)} />;
            return share ? (
              <Disclosure key={topic} summary={line}>
                <Breakdown subject={{ ...subject, within: topic }} colour={pickColour(i)} />
              </Disclosure>
            ) : (
              <div class="absent muted">{line}</div>
            );
          })}
          <button class="quiet more" onClick={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show the strongest' : `Show all ${ranked.length} topics`}
          </button>
        </div>
      ) : (
        <Empty title="No fingerprint">Nothing here names an entity that the knowledge base knows.</Empty>
      )}
    </div>
  );
}

function Breakdown({ subject, colour }: { subject: Subject; colour: string }): VNode {
  return (
    <Loaded load={useCall('fingerprint', subject)} rows={1}>
      {({ topics }) => {
        const present = rank(topics).filter(([, share]) => share > 0);
        return (
          <div class="subtopics">
            {present.map(([name, share]) => (
              <Topic name={name} share={share} most={1} colour={colour} />
            ))}
            {!present.length && <p class="muted">It reaches no subtopic of {subject.within}.</p>}
          </div>
        );
      }}
    </Loaded>
  );
}

function Topic({ name, share, most, colour }: { name: string; share: number; most: number; colour: string }): VNode {
  return (
    <span class="topic">
      <span>{name}</span>
      <Bar share={share / most} colour={colour} />
      <span class="figure">{formatPercent(share)}</span>
    </span>
  );
}

function rank(topics: Topics): [string, number][] {
  return Object.entries(topics ?? {}).sort(([, a], [, b]) => b - a);
}
