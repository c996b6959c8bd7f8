import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Output } from '../../../client/client.ts';
import { dayOf } from '../../../shared/services/metering/period.ts';
import { formatAmount, formatNumber } from '../../format.ts';
import { useCall } from '../../load.ts';
import { Segments, Select } from '../../ui/form.tsx';
import { Card, Figures } from '../../ui/layout.tsx';
import { Empty, Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';

type Statement = Output<'getUsage'>;
type Day = Statement['days'][number];
type Measure = 'calls' | 'cost';

const DAY_MS = 86_400_000;

const countCalls = ({ calls }: Day | Statement): number => Object.values(calls).reduce((sum, count) => sum + count, 0);

export function Usage(): VNode {
  const [monthsAgo, setMonthsAgo] = useState(0);
  const [measure, setMeasure] = useState<Measure>('calls');
  const load = useCall('getUsage', {
    from: dayOf(startOfMonth(monthsAgo)),
    to: dayOf(startOfMonth(monthsAgo - 1) - DAY_MS),
  });
  const tools = (
    <>
      <Segments label="Chart" options={{ calls: 'Calls', cost: 'Cost' }} value={measure} onChoose={setMeasure} />
      <Select label="Month" value={String(monthsAgo)} onChoose={(value) => setMonthsAgo(Number(value))}>
        {Array.from({ length: 12 }, (_, ago) => (
          <option value={ago}>
            {new Date(startOfMonth(ago)).toLocaleString('en', { month: 'long', year: 'numeric', timeZone: 'UTC' })}
          </option>
        ))}
      </Select>
    </>
  );
  return (
    <Card title="Usage" lead="By UTC day. The console's own calls count too." tools={tools}>
      <Loaded load={load} rows={6}>
        {(statement) =>
          statement.days.length ? (
            <Month statement={statement} measure={measure} />
          ) : (
            <Empty icon="reports" title="Nothing was used in this month" />
          )
        }
      </Loaded>
    </Card>
  );
}

function Month({ statement, measure }: { statement: Statement; measure: Measure }): VNode {
  const { amount, cap, currency, calls, days } = statement;
  return (
    <>
      <Figures
        of={{
          Cost: formatAmount(amount, currency),
          'Monthly cap': cap === null ? 'None' : formatAmount(cap, currency),
          Calls: formatNumber(countCalls(statement)),
          Recommendations: formatNumber(calls.recommendations),
        }}
      />
      <Chart statement={statement} measure={measure} />
      <Table
        label="Usage by day"
        rows={days.toReversed()}
        columns={[
          { head: 'Day', cell: ({ day }) => <time>{day}</time> },
          { head: 'Calls', cell: countCalls },
          { head: 'Recommendations', cell: (day) => day.calls.recommendations },
          { head: 'Fingerprints', cell: (day) => day.calls.fingerprints },
          { head: 'Assignments', cell: (day) => day.units.assignments },
          { head: 'Job seconds', cell: (day) => Math.round(day.units.jobMilliseconds / 1000) },
          { head: 'Cost', cell: (day) => formatAmount(day.amount, currency), kind: 'figure' },
        ]}
      />
    </>
  );
}

/** The table below it has the same figures. */
function Chart({
  statement: { from, to, days, currency },
  measure,
}: {
  statement: Statement;
  measure: Measure;
}): VNode {
  const format = (value: number): string => (measure === 'calls' ? formatNumber(value) : formatAmount(value, currency));
  const values = new Map(days.map((day) => [day.day, measure === 'calls' ? countCalls(day) : day.amount]));
  const most = Math.max(...values.values());
  const length = (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
  return (
    <div class="days" role="img" aria-label={`The ${measure} of each day`} data-most={format(most)}>
      {Array.from({ length }, (_, i) => {
        const day = dayOf(Date.parse(from) + i * DAY_MS);
        const value = values.get(day) ?? 0;
        return (
          <div title={`${day}: ${format(value)}`} data-day={i + 1}>
            <span style={{ height: `${(100 * value) / (most || 1)}%` }} />
          </div>
        );
      })}
    </div>
  );
}

function startOfMonth(monthsAgo: number): number {
  const now = new Date();
  return Date.UTC(now.getUTCFullYear(), now.getUTCMonth() - monthsAgo);
}
