import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Input } from '../../client/client.ts';
import { PAPER_STRATEGIES } from '../../shared/recommend/strategies/paper/name.ts';
import { useCall } from '../load.ts';
import { Options, Segments, Select } from '../ui/form.tsx';
import { Badge, Heading } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Title } from './title.tsx';

type Request = Input<'recommend'>;

const STRATEGIES: Record<string, string> = {
  auto: 'A blend, fitted to this data',
  popular: 'What the most people have',
  fingerprint: 'The nearest in topics',
  text: 'The nearest in words',
};

const SHORT_LIST = 5;
const MOST_REASONS = 3;

/** The same request, answered by two strategies side by side. */
export function Comparison({ request, tools }: { request: Request; tools?: ComponentChildren }): VNode {
  const [kind, setKind] = useState<'resources' | 'tags'>('resources');
  const [limit, setLimit] = useState(SHORT_LIST);
  const kinds = (
    <Segments label="Kind" options={{ resources: 'Resources', tags: 'Tags' }} value={kind} onChoose={setKind} />
  );
  const length = (
    <Select label="Length" value={String(limit)} onChoose={(value) => setLimit(Number(value))}>
      {[SHORT_LIST, 10, 25].map((count) => (
        <option value={count}>Top {count}</option>
      ))}
    </Select>
  );
  return (
    <div class="stack">
      <Heading title="Recommendations" tools={[tools, length, kinds]} />
      <div class="columns">
        <Ranking side="First" start="auto" request={{ ...request, kind, limit }} />
        <Ranking side="Second" start="popular" request={{ ...request, kind, limit }} />
      </div>
    </div>
  );
}

function Ranking({ side, start, request }: { side: string; start: string; request: Request }): VNode {
  const [strategy, setStrategy] = useState(start);
  const load = useCall('recommend', { ...request, strategy });
  return (
    <section class="card stack" aria-label={`${side} ranking`}>
      <div class="row strategy">
        <Select label={`${side} strategy`} value={strategy} onChoose={setStrategy}>
          <Options names={Object.keys(STRATEGIES)} />
          <optgroup label="Tag profiles">
            <Options names={PAPER_STRATEGIES} />
          </optgroup>
        </Select>
        <span class="muted">{STRATEGIES[strategy] ?? 'A tag profile'}</span>
        {load.value && (load.value.personalised ? <Badge tone="accent">Personal</Badge> : <Badge>Not personal</Badge>)}
      </div>
      <Loaded load={load} rows={SHORT_LIST}>
        {({ items }) =>
          items.length ? (
            <ol class="ranking">
              {items.map(({ reasons, ...item }) => (
                <li key={item.id}>
                  <Title {...item} />
                  <span class="reasons">
                    {reasons.slice(0, MOST_REASONS).map(({ kind, text }) => (
                      <span data-kind={kind}>{text}</span>
                    ))}
                  </span>
                </li>
              ))}
            </ol>
          ) : (
            <Empty title="Nothing to recommend">This system has no {request.kind} left to offer.</Empty>
          )
        }
      </Loaded>
    </section>
  );
}
