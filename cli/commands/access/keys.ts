import type { Command } from 'commander';
import type { Input, Output } from '../../../client/client.ts';
import { connect } from '../../connect.ts';
import { print, printTable } from '../../output.ts';
import { wholeNumber } from './options.ts';

interface Options {
  app?: string;
  json?: boolean;
}

export function keysCommands(keys: Command): void {
  const subcommand = (usage: string, description: string): Command =>
    keys
      .command(usage, { isDefault: usage === 'list' })
      .description(description)
      .option('--app <id>', "for operators: another app than the key's own")
      .option('--json', 'print JSON');

  subcommand('list', "list the app's keys").action(async ({ app, json }: Options) => {
    const client = await connect();
    const { pages } = await import('../../../client/client.ts');
    const all = (await Array.fromAsync(pages(client.listKeys, { app }))).flatMap((page) => page.keys);
    print({ json }, { keys: all }, () =>
      printTable(
        ['id', 'name', 'scopes', 'created', 'expires'],
        all.map(({ id, name, scopes, created, expires }) => [id, name, scopes.join(', '), created, expires]),
      ),
    );
  });

  subcommand('create', 'make a key, and print it this once')
    .requiredOption('--scopes <list>', 'read, write or admin, separated by commas', (list) =>
      list.trim().split(/\s*,\s*/),
    )
    .option('--name <name>', 'what it is for')
    .action(async ({ json, ...input }: Options & Input<'createKey'>) => {
      const client = await connect({ writes: true });
      print({ json }, await client.createKey(input), showKey);
    });

  subcommand('rotate <id>', 'replace a key, and let the old one run out')
    .option('--grace <seconds>', 'how long the old key still works (default: an hour)', wholeNumber)
    .action(async (id: string, { app, grace, json }: Options & { grace?: number }) => {
      const client = await connect({ writes: true });
      print({ json }, await client.rotateKey({ app, id, graceSeconds: grace }), showKey);
    });

  subcommand('revoke <id>', 'revoke a key').action(async (id: string, { app, json }: Options) => {
    const client = await connect({ writes: true });
    print({ json }, await client.revokeKey({ app, id }), () => console.log(`${id} stops working within two seconds.`));
  });
}

/** Standard output has the secret alone, so that a script can capture it. */
function showKey({ id, key }: Output<'createKey'>): void {
  console.error(`Made key ${id}. It is shown this once:`);
  console.log(key);
}
