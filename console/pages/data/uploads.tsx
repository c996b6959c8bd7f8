import type { VNode } from 'preact';
import type { Output } from '../../../client/client.ts';
import { formatCount, formatAge, formatNumber } from '../../format.ts';
import { type List, type Load, useCall } from '../../load.ts';
import { Disclosure } from '../../ui/disclosure.tsx';
import { Badge, Card, Figures, type Tone } from '../../ui/layout.tsx';
import { Empty, Failure, Listed, Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';

type Upload = Output<'listUploads'>['uploads'][number];

/** The form for an upload works for an hour. One that is still waiting after that will never arrive. */
const WAIT_MS = 3_600_000;

const STATES: Record<Upload['state'], [label: string, tone: Tone]> = {
  waiting: ['waiting', 'busy'],
  importing: ['importing', 'busy'],
  stored: ['building', 'busy'],
  served: ['served', 'good'],
  failed: ['failed', 'bad'],
};

export function isSettled({ state, created }: Upload): boolean {
  return state === 'waiting' ? Date.parse(created) < Date.now() - WAIT_MS : STATES[state][1] !== 'busy';
}

export function Uploads({ load, opened }: { load: Load<List<Upload>>; opened: string[] }): VNode {
  const empty = (
    <Empty icon="upload" title="No imports this month">
      Each file shows here, with its counts and its rejected rows.
    </Empty>
  );
  return (
    <Card title="Recent imports">
      <Listed load={load} empty={empty}>
        {(rows) => (
          <div class="rows" aria-live="polite">
            {rows.map((upload) => (
              <Disclosure key={upload.id} summary={<Summary {...upload} />} opensItself={opened.includes(upload.id)}>
                <Outcome {...upload} />
              </Disclosure>
            ))}
          </div>
        )}
      </Listed>
    </Card>
  );
}

function Summary({ name = "A person's own export", created, state, progress, counts }: Upload): VNode {
  const [label, tone] = STATES[state];
  return (
    <>
      <span class="grow">
        <span class="title">{name}</span>
        <small class="muted">
          {formatAge(created)} · {formatCount(counts.rows, 'row')}
          {counts.rejected > 0 && ` · ${formatNumber(counts.rejected)} rejected`}
        </small>
      </span>
      <Badge tone={tone}>{state === 'importing' ? `${label} ${Math.round(100 * progress)}%` : label}</Badge>
    </>
  );
}

function Outcome({ id, state, progress }: Upload): VNode {
  return (
    <Loaded load={useCall('getUpload', { id }, { on: [state, progress] })} rows={2}>
      {({ error, counts: { rows, ...counts }, systems, read, notes, rejected }) => {
        const found = Object.entries(counts).filter(([, count]) => count > 0);
        const formats = [...new Set(read.map(({ format }) => format))].join(', ');
        const ignored = [...new Set(read.flatMap((reading) => reading.ignored ?? []))].join(', ');
        return (
          <>
            {error && <Failure error={{ message: error }} />}
            {rows > 0 && <Figures of={Object.fromEntries(found.map(([name, count]) => [name, formatNumber(count)]))} />}
            {!error && (
              <p class="muted">
                {formats ? `Read as ${formats}` : 'Nothing is read yet'}
                {systems.length > 0 && `, into ${systems.join(', ')}`}.{ignored && ` Columns ignored: ${ignored}.`}
              </p>
            )}
            {notes.map((note) => (
              <p class="notice">{note}</p>
            ))}
            {rejected.length > 0 && (
              <Table
                label="Rejected rows"
                rows={rejected}
                columns={[
                  { head: 'Line', cell: ({ file, line }) => (file ? `${file}:${line}` : line), kind: 'figure' },
                  { head: 'Why it was rejected', cell: ({ message }) => message },
                ]}
              />
            )}
            {counts.rejected > rejected.length && <p class="muted">These are the first {rejected.length}.</p>}
          </>
        );
      }}
    </Loaded>
  );
}
