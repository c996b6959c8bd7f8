import type { VNode } from 'preact';
import { formatTime } from '../../format.ts';
import { useCall } from '../../load.ts';
import { Badge, Card, Figures } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';

/** Follows an erasure to its end. */
export function Receipt({ id }: { id: string }): VNode {
  const load = useCall('getErasure', { id }, { until: ({ state }) => state === 'done' });
  const describeState = (isDeleted: boolean): VNode =>
    isDeleted ? <Badge tone="good">deleted</Badge> : <Badge tone="busy">deleting</Badge>;
  return (
    <Card title="Erasure" lead={`Receipt ${id}. It goes on if you leave this page.`}>
      <Loaded load={load} rows={1}>
        {({ requestedAt, deleted }) => (
          <Figures
            of={{
              Asked: formatTime(requestedAt),
              Activity: describeState(deleted.activity),
              'In models': describeState(deleted.models),
            }}
          />
        )}
      </Loaded>
    </Card>
  );
}
