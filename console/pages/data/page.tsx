import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useCall, useList } from '../../load.ts';
import { goTo, type PageProps } from '../../place.ts';
import { Segments } from '../../ui/form.tsx';
import { Heading } from '../../ui/layout.tsx';
import { Catalogue } from './catalogue.tsx';
import { ImportForm } from './import-form.tsx';
import { Model } from './model.tsx';
import { Systems } from './systems.tsx';
import { isSettled, Uploads } from './uploads.tsx';

export function DataPage({ query }: PageProps): VNode {
  const view = query.view === 'catalogue' ? 'catalogue' : 'overview';
  const views = (
    <Segments
      label="View"
      options={{ overview: 'Overview', catalogue: 'Catalogue' }}
      value={view}
      onChoose={(view) => goTo('data', { view })}
    />
  );
  return (
    <>
      <Heading
        level={1}
        title="Data"
        lead="What Tagprint has been told, and what it has learned from that."
        tools={views}
      />
      {view === 'catalogue' ? <Catalogue query={query} /> : <Overview />}
    </>
  );
}

/** An upload whose state changes may start a build, and a build that ends changes the counts. */
function Overview(): VNode {
  const [sent, setSent] = useState<string[]>([]);
  const uploads = useList('listUploads', { limit: 5 }, (page) => page.uploads, {
    on: sent,
    until: ({ rows }) => rows.every(isSettled),
  });
  const states = uploads.value?.rows.map(({ state }) => state);
  const model = useCall('getModel', {}, { on: states, until: ({ building }) => !building });
  const systems = useCall('listSystems', {}, { on: [states, model.value?.model?.job] });
  return (
    <>
      <div class="columns">
        <ImportForm onSent={(id) => setSent((before) => [...before, id])} />
        <Uploads load={uploads} opened={sent} />
      </div>
      <Systems
        load={systems}
        onChange={() => {
          systems.reload();
          model.reload();
        }}
      />
      <Model load={model} />
    </>
  );
}
