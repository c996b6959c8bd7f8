import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Input, Output } from '../../../client/client.ts';
import { formatCount } from '../../format.ts';
import { useCall, useList, useSettled } from '../../load.ts';
import { goTo, formatHref, type PageProps } from '../../place.ts';
import { Disclosure } from '../../ui/disclosure.tsx';
import { Options, Search, Select } from '../../ui/form.tsx';
import { Badge, Card } from '../../ui/layout.tsx';
import { Empty, Listed, Loaded } from '../../ui/states.tsx';
import { EntityList } from '../../views/entities.tsx';
import { Fingerprint } from '../../views/fingerprint.tsx';
import { NoTarget, listTargets } from '../../views/targets.tsx';
import { Title } from '../../views/title.tsx';

type Resource = Output<'listResources'>['resources'][number];

export function Catalogue({ query }: PageProps): VNode {
  const [search, setSearch] = useState('');
  const sought = useSettled(search);
  const topics = useCall('getKnowledge', {}).value?.topics ?? [];
  return (
    <Loaded load={useCall('listSystems', {})} rows={8}>
      {(listing) => {
        const targets = listTargets(listing);
        if (!targets.length) return <NoTarget />;
        const system = targets.find((name) => name === query.system) ?? targets[0];
        const tools = (
          <>
            <Select label="System" value={system} onChoose={(system) => goTo('data', { ...query, system })}>
              <Options names={targets} />
            </Select>
            <Search label="Search by title or id" value={search} onChoose={setSearch} />
          </>
        );
        return (
          <Card title="Catalogue" tools={tools}>
            <nav class="chips" aria-label="Topics">
              {[undefined, ...topics].map((topic) => (
                <a class="chip" href={formatHref('data', { ...query, topic })} aria-current={topic === query.topic}>
                  {topic ?? 'All topics'}
                </a>
              ))}
            </nav>
            <Resources system={system} topic={query.topic} search={sought || undefined} />
          </Card>
        );
      }}
    </Loaded>
  );
}

function Resources(filter: Input<'listResources'>): VNode {
  const load = useList('listResources', { ...filter, limit: 20 }, ({ resources }) => resources);
  return (
    <Listed load={load} empty={<Empty title="No resource matches" />}>
      {(rows) => (
        <div class="rows">
          {rows.map((resource) => (
            <Disclosure key={`${resource.system} ${resource.id}`} summary={<Summary {...resource} />}>
              <Details {...resource} />
            </Disclosure>
          ))}
        </div>
      )}
    </Listed>
  );
}

function Summary({ id, title, text, labels = [], users, hidden }: Resource): VNode {
  return (
    <>
      <span class="grow">
        <Title id={id} title={title} />
        <small class="muted clipped">{text || labels.join(', ')}</small>
      </span>
      {hidden && <Badge>hidden</Badge>}
      {users > 0 && <span class="muted figure">{formatCount(users, 'person', 'people')}</span>}
    </>
  );
}

function Details({ system, id, text, url, tags = [], labels = [] }: Resource): VNode {
  const subject = { system, resource: id };
  const print = useCall('fingerprint', subject);
  const facts = { Id: id, Link: url && <Title id={url} url={url} />, Tags: tags.join(', '), Labels: labels.join(', ') };
  return (
    <div class="columns">
      <div class="stack">
        {text && <p>{text}</p>}
        <dl class="facts">
          {Object.entries(facts).map(([name, value]) => value && [<dt>{name}</dt>, <dd>{value}</dd>])}
        </dl>
        <EntityList entities={print.value?.entities ?? []} />
      </div>
      <Loaded load={print}>{({ topics }) => <Fingerprint topics={topics} subject={subject} />}</Loaded>
    </div>
  );
}
