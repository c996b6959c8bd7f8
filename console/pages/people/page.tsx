import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useList, useSettled } from '../../load.ts';
import { formatHref, type PageProps } from '../../place.ts';
import { Search } from '../../ui/form.tsx';
import { Badge, Card, Heading } from '../../ui/layout.tsx';
import { Empty, Listed } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { Person } from './person.tsx';
import { Receipt } from './receipt.tsx';

export function PeoplePage({ query: { user, account, system, erasure } }: PageProps): VNode {
  const [search, setSearch] = useState('');
  const sought = useSettled(search);
  if (user || account) {
    const whom = user ? { user } : { account, system };
    return <Person key={JSON.stringify(whom)} whom={whom} />;
  }
  return (
    <>
      <Heading level={1} title="People" lead="What is known of each person, and what they would be shown." />
      {erasure && <Receipt id={erasure} />}
      <Card title="Users and accounts" tools={<Search label="Search by id" value={search} onChoose={setSearch} />}>
        <Matches search={sought} />
      </Card>
    </>
  );
}

function Matches({ search }: { search: string }): VNode {
  const load = useList('listUsers', { search: search || undefined, limit: 20 }, ({ users }) => users);
  const empty = search ? (
    <Empty title="Nobody has such an id" />
  ) : (
    <Empty icon="people" title="Nobody yet">
      People appear as your app posts events, or when you <a href={formatHref('data')}>import their activity</a>.
    </Empty>
  );
  return (
    <Listed load={load} empty={empty}>
      {(rows) => (
        <Table
          label="People"
          rows={rows}
          columns={[
            {
              head: 'Id',
              cell: ({ user, account, system }) => (
                <>
                  <a class="title" href={formatHref('people', { user, account, system })}>
                    {user ?? account}
                  </a>{' '}
                  {account && <Badge>account</Badge>}
                </>
              ),
            },
            { head: 'Active in', cell: ({ systems }) => systems.join(', ') },
            { head: 'Assignments', cell: ({ assignments }) => assignments },
            { head: 'Interactions', cell: ({ interactions }) => interactions },
          ]}
        />
      )}
    </Listed>
  );
}
