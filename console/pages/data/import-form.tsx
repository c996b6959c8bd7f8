import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Input } from '../../../client/client.ts';
import { awaitUpload, sendFile } from '../../../client/upload.ts';
import { useSession } from '../../session.ts';
import { Field, Form, readField } from '../../ui/form.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Card } from '../../ui/layout.tsx';

const COLUMNS = ['user', 'resource', 'tag', 'time'];

/** The files stay chosen, so that one which failed can be sent again with other settings. */
export function ImportForm({ onSent }: { onSent: (id: string) => void }): VNode {
  const { client } = useSession();
  const [files, setFiles] = useState<File[]>([]);
  const send = async (fields: FormData): Promise<void> => {
    for (const file of files) {
      const more = file !== files.at(-1);
      const { id } = await sendFile(client, file, { ...readImportOptions(fields), name: file.name, more });
      onSent(id);
      // The last file starts the one build, which must find the others stored.
      if (more) await awaitUpload(client, id, { until: 'stored' });
    }
  };
  return (
    <Card title="Import">
      <Form submit="Import" action={send}>
        <label class="drop">
          <input type="file" multiple required onChange={({ currentTarget }) => setFiles([...currentTarget.files!])} />
          <Icon name="upload" />
          <strong>{files.map(({ name }) => name).join(', ') || 'Drop files here, or choose them'}</strong>
          <small class="muted">Tables of activity or resources, JSON Lines, or a person's own export</small>
        </label>
        <div class="fields">
          <Field label="System" hint="For rows that name none">
            <input name="system" />
          </Field>
          <Field label="User" hint="Only for a person's own export">
            <input name="user" />
          </Field>
        </div>
        <details class="extra">
          <summary>Columns, dates and encoding</summary>
          <div class="fields">
            {COLUMNS.map((field) => (
              <Field label={`Column of the ${field}`}>
                <input name={`map.${field}`} placeholder="Found by its name" />
              </Field>
            ))}
            <Field label="03/04/2021 is">
              <select name="dates">
                <option value="">Not in the file</option>
                <option value="dmy">3 April</option>
                <option value="mdy">March 4</option>
              </select>
            </Field>
            <Field label="Encoding">
              <input name="encoding" placeholder="utf-8" />
            </Field>
          </div>
        </details>
      </Form>
    </Card>
  );
}

function readImportOptions(fields: FormData): Input<'createUpload'> {
  const mapped = COLUMNS.map((field) => [field, readField(fields, `map.${field}`)]).filter(([, column]) => column);
  return {
    system: readField(fields, 'system'),
    user: readField(fields, 'user'),
    encoding: readField(fields, 'encoding'),
    dates: readField(fields, 'dates') as 'dmy' | 'mdy' | undefined,
    map: mapped.length ? (Object.fromEntries(mapped) as Record<string, string>) : undefined,
  };
}
