import type { VNode } from 'preact';
import type { Output } from '../../../client/client.ts';
import { formatCount, formatNumber } from '../../format.ts';
import type { Load } from '../../load.ts';
import { formatHref } from '../../place.ts';
import { useSession } from '../../session.ts';
import { Confirm } from '../../ui/confirm.tsx';
import { Badge, Card } from '../../ui/layout.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { type Column, Table } from '../../ui/table.tsx';

type Listing = Output<'listSystems'>;
type System = Listing['systems'][number];

export function Systems({ load, onChange }: { load: Load<Listing>; onChange: () => void }): VNode {
  const { users = 0, usersInSeveralSystems = 0 } = load.value ?? {};
  const people = `${formatCount(users, 'person', 'people')} at the last build, ${formatNumber(usersInSeveralSystems)} of them in more than one system.`;
  const columns: Column<System>[] = [
    { head: 'System', cell: (system) => <Name {...system} /> },
    { head: 'People', cell: (system) => system.users },
    { head: 'Resources', cell: (system) => system.resources },
    { head: 'Tags', cell: (system) => system.distinctTags },
    { head: 'Assignments', cell: (system) => system.assignments },
    { head: 'Interactions', cell: (system) => system.interactions },
    { head: 'Actions', cell: (system) => <Actions system={system} onChange={onChange} />, kind: 'actions' },
  ];
  return (
    <Card title="Systems" lead={users > 0 && people}>
      <Loaded load={load}>
        {({ systems }) =>
          systems.length ? (
            <Table label="Systems" rows={systems} columns={columns} keyOf={({ name }) => name} />
          ) : (
            <Empty title="No systems yet">
              A system is a place where activity happens. The first row that names it makes it.
            </Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

function Name({ name, private: isPrivate }: System): VNode {
  return isPrivate ? (
    <>
      <span class="title">{name}</span> <Badge>private</Badge>
    </>
  ) : (
    <a class="title" href={formatHref('data', { view: 'catalogue', system: name })}>
      {name}
    </a>
  );
}

function Actions({ system: { name, private: isPrivate }, onChange }: { system: System; onChange: () => void }): VNode {
  const { client } = useSession();
  const turned = isPrivate ? 'public' : 'private';
  const turn = (): Promise<void> => client.putSystem({ name, private: !isPrivate }).then(onChange);
  const remove = (): Promise<void> => client.deleteSystem({ name }).then(onChange);
  return (
    <>
      <Confirm look="quiet" verb={`Make ${turned}`} question={`Make ${name} ${turned}?`} action={turn}>
        {isPrivate
          ? 'Its resources and tags can then be recommended to anybody.'
          : 'It will still inform profiles, but nothing in it is recommended or shown to anybody else.'}
      </Confirm>
      <Confirm look="quiet" verb="Delete" question={`Delete ${name}?`} action={remove}>
        All of its activity, resources and links are deleted. This cannot be undone.
      </Confirm>
    </>
  );
}
