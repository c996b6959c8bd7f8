import { type Command, InvalidArgumentError } from 'commander';
import type { Client, Input, Output } from '../../../client/client.ts';
import { formatMoney, parseMoney } from '../../../shared/services/metering/money.ts';
import { connect } from '../../connect.ts';
import { print, printTable } from '../../output.ts';
import { wholeNumber } from './options.ts';

type App = Output<'updateApp'>;
type Options = Pick<Input<'updateApp'>, 'name' | 'rate' | 'jobs'> & { cap?: number | false; json?: boolean };

export function appsCommands(apps: Command): void {
  apps
    .command('list', { isDefault: true })
    .description('list the apps')
    .option('--deleted', 'with the deleted ones')
    .option('--json', 'print JSON')
    .action(async (options: { deleted?: boolean; json?: boolean }) => {
      const all = await allApps(await connect(), { include: options.deleted ? 'deleted' : undefined });
      print(options, { apps: all }, () => showApps(all));
    });

  withSettings(apps.command('create <name>'))
    .description('make an app, and print its first admin key')
    .action(async (name: string, options: Options) => {
      const client = await connect({ writes: true });
      print(options, await client.createApp({ ...parseAppSettings(options), name }), (app) => {
        showApps([app]);
        console.log(`Its admin key, shown this once:\n${app.key}`);
      });
    });

  withSettings(apps.command('update <id>'))
    .description("change an app's settings")
    .option('--name <name>', 'a new name')
    .option('--no-cap', 'remove the spending cap')
    .action((id: string, options: Options) => update({ id, ...parseAppSettings(options) }, options));

  apps
    .command('suspend <id>')
    .description("refuse an app's calls, and keep its data")
    .option('--json', 'print JSON')
    .action((id: string, options: Options) => update({ id, suspended: true }, options));

  apps
    .command('resume <id>')
    .description("answer a suspended app's calls again")
    .option('--json', 'print JSON')
    .action((id: string, options: Options) => update({ id, suspended: false }, options));

  apps
    .command('delete <id>')
    .description('delete an app with its keys and all its data, for good')
    .option('--json', 'print JSON')
    .action(async (id: string, options: Options) => {
      const client = await connect({ writes: true });
      print(options, await client.deleteApp({ id }), ({ state }) =>
        console.log(`Deleted ${id}.${state === 'deleting' ? ' The hourly sweep removes the rest of its data.' : ''}`),
      );
    });
}

export async function allApps(client: Client, query: Input<'listApps'>): Promise<App[]> {
  const { pages } = await import('../../../client/client.ts');
  return (await Array.fromAsync(pages(client.listApps, query))).flatMap(({ apps }) => apps);
}

async function update(change: Input<'updateApp'>, options: Options): Promise<void> {
  const client = await connect({ writes: true });
  print(options, await client.updateApp(change), (app) => showApps([app]));
}

function withSettings(command: Command): Command {
  return command
    .option('--cap <amount>', 'the most it may spend in a month, in the currency, such as 25.50', parseAmount)
    .option('--rate <n>', 'calls a second', wholeNumber)
    .option('--jobs <n>', 'jobs at a time', wholeNumber)
    .option('--json', 'print JSON');
}

function parseAppSettings({ name, cap, rate, jobs }: Options): Omit<Input<'updateApp'>, 'id'> {
  return { name, cap: cap === false ? null : cap, rate, jobs };
}

function parseAmount(text: string): number {
  const millionths = parseMoney(text);
  if (millionths === undefined) throw new InvalidArgumentError('Give an amount such as 25 or 25.50.');
  return millionths;
}

function showApps(apps: App[]): void {
  printTable(
    ['id', 'name', 'state', 'monthly cap', 'calls a second', 'jobs', 'created'],
    apps.map(({ id, name, deleted, suspended, cap, rate, jobs, created }) => {
      const state = deleted ? 'deleted' : suspended ? 'suspended' : 'active';
      return [id, name, state, cap === null ? 'none' : formatMoney(cap), rate, jobs, created.slice(0, 10)];
    }),
  );
}
