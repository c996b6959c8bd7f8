import type { Command } from 'commander';
import type { Client, Input } from '../../client/client.ts';
import type { PersonOptions } from '../people.ts';

interface Json {
  json?: boolean;
}

const load = (): Promise<typeof import('../people.ts')> => import('../people.ts');

async function client(options?: { writes: boolean }): Promise<Client> {
  return (await import('../connect.ts')).connect(options);
}

export function peopleCommands(program: Command): void {
  const about = (name: string, description: string, system: string): Command =>
    program
      .command(name)
      .description(description)
      .argument('[user]', 'the same as --user')
      .option('--user <id>', "the app's id for the person")
      .option('--account <id>', 'an id within --system, in place of --user')
      .option('--system <name>', system)
      .hook('preAction', (command) => {
        if (command.args.length && command.opts().user !== undefined) command.error('error: give the user only once');
        if (command.args.length) command.setOptionValue('user', command.args[0]);
      });

  about('profile', "show a person's tags by system, and their fingerprint", 'show this system alone')
    .option('--limit <n>', 'tags to show for each system (default: 10, or all with --json)', Number)
    .option('--json', 'print JSON')
    .action(async (_user, options: PersonOptions & Json & { limit?: number }) => {
      await (await load()).showProfile(await client(), options);
    });

  about(
    'erase',
    'erase a person, and wait until nothing of them is left',
    "erase this source alone, or the account's system",
  )
    .option('--no-wait', 'return once the person is gone from every answer')
    .option('--json', 'print the receipt as JSON')
    .action(async (_user, options: PersonOptions & Json & { wait: boolean }) => {
      await (await load()).erase(await client({ writes: true }), options);
    });

  about('export', "write the app's data, or one person's, as JSON Lines that `import` reads", "the account's system")
    .option('-o, --out <file>', 'write to a file, and not to standard output')
    .option('--json', 'changes nothing: the output is JSON Lines')
    .action(async (_user, options: PersonOptions & { out?: string }) => {
      await (await load()).exportData(await client(), options);
    });

  program
    .command('users')
    .description('list or search the people')
    .argument('[search]', 'part of an id, in any case')
    .option('--system <name>', 'only people who are active in it')
    .option('--limit <n>', 'how many to list', Number, 50)
    .option('--json', 'print JSON')
    .action(async (search: string | undefined, options: Json & { system?: string; limit: number }) => {
      await (await load()).showUsers(await client(), { ...options, search });
    });

  program
    .command('link')
    .description("make an account a user's; for many, import a table of user,system,account")
    .requiredOption('--user <id>')
    .requiredOption('--system <name>')
    .requiredOption('--account <id>')
    .option('--json', 'print JSON')
    .action(async ({ json, ...link }: Json & Required<PersonOptions>) => {
      (await load()).confirm({ json }, await (await client({ writes: true })).linkAccount(link), 'Linked.');
    });

  program
    .command('unlink')
    .description('undo a link; the account takes its activity back')
    .requiredOption('--system <name>')
    .requiredOption('--account <id>')
    .option('--user <id>', 'refuse if the account is linked to somebody else')
    .option('--json', 'print JSON')
    .action(async ({ json, ...link }: Json & Input<'unlinkAccount'>) => {
      (await load()).confirm({ json }, await (await client({ writes: true })).unlinkAccount(link), 'Unlinked.');
    });

  program
    .command('merge')
    .description("make one user's activity another's; for many, import a table of from,into")
    .requiredOption('--from <user>')
    .requiredOption('--into <user>')
    .option('--json', 'print JSON')
    .action(async ({ json, ...merge }: Json & { from: string; into: string }) => {
      (await load()).confirm({ json }, await (await client({ writes: true })).mergeUsers(merge), 'Merged.');
    });

  systemsCommands(program.command('systems').description('list, declare or delete systems'));
}

function systemsCommands(systems: Command): void {
  systems
    .command('list', { isDefault: true })
    .description('list the systems, with their counts at the last build')
    .option('--json', 'print JSON')
    .action(async (options: Json) => (await load()).showSystems(await client(), options));

  systems
    .command('set')
    .description('declare a system, or change whether it is private')
    .argument('<name>')
    .option('--private', 'it only informs profiles')
    .option('--public', 'it can be a target')
    .option('--json', 'print JSON')
    .action(async (name: string, options: Json & { private?: true; public?: true }) => {
      if (options.private === options.public) throw new Error('Give either --private or --public');
      const system = await (await client({ writes: true })).putSystem({ name, private: Boolean(options.private) });
      (await load()).confirm(options, system, `${name} is ${system.private ? 'private' : 'public'}.`);
    });

  systems
    .command('delete')
    .description("delete a system's activity, resources and links, which undoes an import")
    .argument('<name>')
    .option('--json', 'print JSON')
    .action(async (name: string, options: Json) => {
      (await load()).confirm(
        options,
        await (await client({ writes: true })).deleteSystem({ name }),
        `Deleted ${name}.`,
      );
    });
}
