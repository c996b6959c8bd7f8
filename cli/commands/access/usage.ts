import { type Command, Option } from 'commander';
import type { Input, Output } from '../../../client/client.ts';
import { formatMoney } from '../../../shared/services/metering/money.ts';
import { connect } from '../../connect.ts';
import { print, printable, printTable, say } from '../../output.ts';
import { allApps } from './apps.ts';

type Usage = Output<'getUsage'> & { name?: string };
type Options = Input<'getUsage'> & { all?: boolean; csv?: boolean; json?: boolean };

const COLUMNS = ['app', 'name', 'day', 'key', 'kind', 'quantity', 'amount', 'currency'];

export function usageCommand(usage: Command): void {
  usage
    .option('--from <day>', 'the first UTC day, as YYYY-MM-DD (default: the first of the month)')
    .option('--to <day>', 'the last UTC day (default: today)')
    .option('--app <id>', "for operators: another app than the key's own")
    .addOption(new Option('--all', 'for operators: every app, deleted ones too').conflicts('app'))
    .addOption(new Option('--csv', 'print a statement with a row for each day, key and kind').conflicts('json'))
    .option('--json', 'print JSON')
    .action(async ({ all, csv, json, ...query }: Options) => {
      const client = await connect();
      const usages: Usage[] = all ? [] : [await client.getUsage(query)];
      for (const { id, name } of all ? await allApps(client, { include: 'deleted' }) : []) {
        usages.push({ ...(await client.getUsage({ ...query, app: id })), name });
      }
      if (csv) process.stdout.write(await formatStatementCsv(usages));
      else print({ json }, all ? { apps: usages } : usages[0], () => usages.forEach(showUsage));
    });
}

async function formatStatementCsv(usages: Usage[]): Promise<string> {
  const { stringify } = await import('csv-stringify/sync');
  const rows = usages.flatMap(({ app, name = '', currency, days }) =>
    days.flatMap(({ day, lines }) =>
      lines.map((line) => ({ app, name: printable(name), day, ...line, amount: formatMoney(line.amount), currency })),
    ),
  );
  return stringify(rows, { header: true, columns: COLUMNS, escape_formulas: true, quoted_match: ';' });
}

function showUsage({ app, name, from, to, days, amount, currency, cap }: Usage): void {
  const lines = days.flatMap((day) => day.lines);
  const rows = Array.from(
    Map.groupBy(lines, (line) => line.kind),
    ([kind, same]) => [
      kind,
      same.reduce((sum, line) => sum + line.quantity, 0),
      formatMoney(same.reduce((sum, line) => sum + line.amount, 0)),
    ],
  );
  const capped = cap === null ? '' : `, with a monthly cap of ${formatMoney(cap)}`;
  say(`${name ? `${name} (${app})` : app}, ${from} to ${to}: ${formatMoney(amount)} ${currency}${capped}`);
  if (rows.length > 0) printTable(['kind', 'quantity', currency], rows);
}
