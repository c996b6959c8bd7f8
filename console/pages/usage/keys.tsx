import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Input, Output } from '../../../client/client.ts';
import { formatAge, formatTime } from '../../format.ts';
import { useList } from '../../load.ts';
import { useSession } from '../../session.ts';
import { Confirm } from '../../ui/confirm.tsx';
import { Copyable } from '../../ui/copy.tsx';
import { Field, Form, readField } from '../../ui/form.tsx';
import { Badge, Card } from '../../ui/layout.tsx';
import { Empty, Listed } from '../../ui/states.tsx';
import { type Column, Table } from '../../ui/table.tsx';

type Key = Output<'listKeys'>['keys'][number];

const SCOPES = {
  read: 'Read: recommendations and fingerprints',
  write: 'Write: events, resources and uploads',
  'read write': 'Read and write',
  admin: 'Admin: everything, and this console',
};

export function Keys(): VNode {
  const { client, caller } = useSession();
  const load = useList('listKeys', { limit: 50 }, ({ keys }) => keys);
  const [made, setMade] = useState<Output<'createKey'>>();
  const create = async (fields: FormData, form: HTMLFormElement): Promise<void> => {
    const scopes = readField(fields, 'scopes')!.split(' ') as Input<'createKey'>['scopes'];
    setMade(await client.createKey({ scopes, name: readField(fields, 'name') }));
    form.reset();
    load.reload();
  };
  const revoke = async (id: string): Promise<void> => {
    await client.revokeKey({ id });
    if (id === made?.id) setMade(undefined);
    load.reload();
  };
  const columns: Column<Key>[] = [
    {
      head: 'Name',
      cell: ({ name }) => (name ? <span class="title">{name}</span> : <span class="muted">Unnamed</span>),
    },
    { head: 'Id', cell: ({ id }) => <code>{id}</code> },
    { head: 'Scopes', cell: ({ scopes }) => scopes.join(', ') },
    {
      head: 'Made',
      cell: ({ created, expires }) => formatAge(created) + (expires ? `; expires ${formatTime(expires)}` : ''),
    },
    {
      head: 'Actions',
      kind: 'actions',
      // Revoking the key in use could lock the app's only admin out.
      cell: ({ id, name }) =>
        id === caller.key.id ? (
          <Badge tone="accent">in use here</Badge>
        ) : (
          <Confirm look="quiet" verb="Revoke" question={`Revoke ${name ?? id}?`} action={() => revoke(id)}>
            Calls with this key are refused within two seconds. This cannot be undone.
          </Confirm>
        ),
    },
  ];
  return (
    <Card title="Keys" lead="Keys are for servers and this console, never for visitors' browsers.">
      <Listed load={load} empty={<Empty title="No keys" />}>
        {(rows) => <Table label="Keys" rows={rows} columns={columns} keyOf={({ id }) => id} />}
      </Listed>
      <div class="inline-form">
        <Form submit="Create a key" action={create}>
          <Field label="Name">
            <input name="name" placeholder="What it is for" maxLength={128} />
          </Field>
          <Field label="Scopes">
            <select name="scopes">
              {Object.entries(SCOPES).map(([scopes, label]) => (
                <option value={scopes}>{label}</option>
              ))}
            </select>
          </Field>
        </Form>
      </div>
      {made && (
        <div class="notice stack" role="status">
          <strong>Copy the new key now. It is not shown again.</strong>
          <Copyable text={made.key} />
        </div>
      )}
    </Card>
  );
}
