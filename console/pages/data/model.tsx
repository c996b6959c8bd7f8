import type { VNode } from 'preact';
import type { Output } from '../../../client/client.ts';
import { formatAge, formatNumber } from '../../format.ts';
import { type Load, useCall } from '../../load.ts';
import { useSession } from '../../session.ts';
import { Form } from '../../ui/form.tsx';
import { Badge, Bar, Card, Figures } from '../../ui/layout.tsx';
import { Empty, Failure, Loaded } from '../../ui/states.tsx';
import { type Column, Table } from '../../ui/table.tsx';

type ModelStatus = Output<'getModel'>;
type Score = NonNullable<ModelStatus['model']>['heldOut'][number];

export function Model({ load }: { load: Load<ModelStatus> }): VNode {
  const { client } = useSession();
  const knowledge = useCall('getKnowledge', {}).value;
  const rebuild = (): Promise<void> => client.startJob({ type: 'build' }).then(load.reload);
  const tools = load.value?.building ? (
    <Badge tone="busy">building</Badge>
  ) : (
    load.value?.model && <Form look="plain" submit="Build now" action={rebuild} />
  );
  return (
    <Card title="Model in use" tools={tools}>
      <Loaded load={load}>
        {({ model, failure }) => (
          <>
            {failure && <Failure error={{ message: `The last build failed: ${failure}` }} />}
            {model ? (
              <>
                <Figures
                  of={{
                    Built: formatAge(model.builtAt),
                    'Build time': `${formatNumber(model.seconds, 1)} s`,
                    ...(knowledge && { 'Knowledge base': knowledge.name, Entities: formatNumber(knowledge.articles) }),
                  }}
                />
                <HeldOut scores={model.heldOut} />
              </>
            ) : (
              <Empty title="No model yet">One is built after the first import.</Empty>
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function HeldOut({ scores }: { scores: Score[] }): VNode {
  if (!scores.length) return <p class="muted">There are too few people to hold some out, so the model has no score.</p>;
  const most = Math.max(...scores.flatMap(({ auto, popular }) => [auto, popular])) || 1;
  const precision = (strategy: 'auto' | 'popular', colour?: string): Column<Score> => ({
    head: `P@10 of ${strategy}`,
    cell: (score) => (
      <span class="measure">
        {formatNumber(score[strategy], 3)} <Bar share={score[strategy] / most} colour={colour} />
      </span>
    ),
  });
  return (
    <>
      <Table
        label="Held-out scores"
        rows={scores}
        columns={[
          { head: 'System', cell: ({ system }) => system },
          { head: 'Kind', cell: ({ kind }) => kind },
          { head: 'Situation', cell: ({ situation }) => situation },
          { head: 'People', cell: ({ people }) => people },
          precision('auto'),
          precision('popular', 'var(--muted)'),
        ]}
      />
      <small class="muted">
        P@10 is the share of a top ten that was right, for people who were held out of the fitting.
      </small>
    </>
  );
}
