import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Output } from '../../../client/client.ts';
import { formatCount, formatNumber, formatPercent } from '../../format.ts';
import { Card, Figures } from '../../ui/layout.tsx';
import { Empty } from '../../ui/states.tsx';

type Systems = Output<'getProfile'>['systems'];
type SystemProfile = Systems[string];

const TOP_TAGS = 16;
const MOST_COMPARED = 4;

const collectTags = ({ tags }: SystemProfile): Set<string> => new Set(tags.map(({ tag }) => tag));

export function SystemProfiles({ systems }: { systems: Systems }): VNode {
  const sets = Object.values(systems).map(collectTags);
  const isShared = (tag: string): boolean => sets.filter((set) => set.has(tag)).length > 1;
  return (
    <div class="columns">
      {Object.entries(systems).map(([name, profile]) => (
        <SystemCard key={name} name={name} profile={profile} isShared={isShared} />
      ))}
    </div>
  );
}

function SystemCard(props: { name: string; profile: SystemProfile; isShared: (tag: string) => boolean }): VNode {
  const { assignments, resources, distinctTags, entropy, tags } = props.profile;
  const [shown, setShown] = useState(TOP_TAGS);
  return (
    <Card
      title={`In ${props.name}`}
      lead={tags.some(({ tag }) => props.isShared(tag)) && 'Green tags are in another of their systems too.'}
    >
      <Figures
        of={{
          Assignments: formatNumber(assignments),
          Resources: formatNumber(resources),
          Tags: formatNumber(distinctTags),
          Entropy: `${formatNumber(entropy, 2)} bits`,
        }}
      />
      <div class="chips">
        {tags.slice(0, shown).map(({ tag, count }) => (
          <span class={props.isShared(tag) ? 'chip shared' : 'chip'}>
            {tag} <small>{formatNumber(count)}</small>
          </span>
        ))}
        {tags.length > shown && (
          <button class="quiet" onClick={() => setShown(4 * shown)}>
            Show more
          </button>
        )}
      </div>
    </Card>
  );
}

/** For each pair of the systems with the most tags, the tags in both over the tags in either, as in Abel et al. */
export function Overlap({ systems }: { systems: Systems }): VNode {
  const tagged = Object.entries(systems)
    .map(([name, profile]) => ({ name, tags: collectTags(profile) }))
    .filter(({ tags }) => tags.size > 0)
    .sort((a, b) => b.tags.size - a.tags.size)
    .slice(0, MOST_COMPARED)
    .sort((a, b) => a.name.localeCompare(b.name));
  const pairs = tagged.flatMap((a, i) => tagged.slice(i + 1).map((b) => [a, b]));
  return (
    <Card title="Overlap" lead="The less two profiles share, the more each adds to the other.">
      {pairs.map(([a, b]) => {
        const both = a.tags.intersection(b.tags).size;
        const either = a.tags.union(b.tags).size;
        const parts = [
          [`only in ${a.name}`, a.tags.size - both],
          ['in both', both],
          [`only in ${b.name}`, b.tags.size - both],
        ] as const;
        return (
          <div class="overlap">
            <p>
              <strong>{formatPercent(both / either)}</strong>{' '}
              <span class="muted">of {formatCount(either, 'tag')} are shared</span>
            </p>
            <div class="split">
              {parts.map(([, count]) => (
                <span style={{ flexGrow: count }} hidden={!count} />
              ))}
            </div>
            <ul class="legend">
              {parts.map(([where, count]) => (
                <li>
                  {formatNumber(count)} {where}
                </li>
              ))}
            </ul>
          </div>
        );
      })}
      {!pairs.length && <Empty title="Nothing to compare">That takes tags in two systems.</Empty>}
    </Card>
  );
}
