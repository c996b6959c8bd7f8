import { type Command, Option } from 'commander';
import type { Input, Output } from '../../client/client.ts';
import { json, list } from '../arguments.ts';
import { connect } from '../connect.ts';
import { print, printTable } from '../output.ts';

type Options = Input<'recommend'> & { json?: boolean; out?: string };

const repeated = (text: string, before: string[] = []): string[] => [...before, text];

function withListOptions(command: Command): Command {
  return command
    .requiredOption('--system <name>', 'the target, where the items come from')
    .option('--from <systems>', 'the foreign systems to use, separated by commas', list)
    .option('--strategy <name>', 'auto, popular, text, fingerprint, or one such as foreign:tfidf@foreign+rules')
    .option('--options <json>', "the strategy's settings", json)
    .option('--limit <n>', 'how many items (default: 10)', Number)
    .option('--no-fallback', 'do not fill a short list with popular items')
    .option('--include-seen', 'keep what the user already has')
    .option('--exclude <id>', 'leave an id out; repeatable', repeated)
    .option('--filter <json>', 'such as {"labels":{"any":["film"]}}', json)
    .option('--boost <json>', 'such as [{"filter":{"since":"2026-01-01"},"factor":2}]', json)
    .option('--diversity <0..1>', 'prefer items that differ from those above them', Number)
    .option('--json', 'print JSON');
}

export function recommendCommands(program: Command): void {
  withListOptions(program.command('recommend'))
    .description('recommend items for a user, some tags, a text or a resource')
    .addOption(new Option('--kind <kind>', 'what to recommend').choices(['resources', 'tags', 'users']))
    .option('--user <id>', 'a stored user')
    .option('--tags <tags>', 'tags just picked, separated by commas', list)
    .option('--text <text>', 'a text to resemble')
    .option('--like <id>', 'a resource to resemble')
    .option('--like-system <name>', 'the system that it is in (default: the target)')
    .option('--cursor <next>', 'continue after an earlier answer')
    .action(
      async ({
        json,
        like,
        likeSystem,
        ...request
      }: Omit<Options, 'like'> & { like?: string; likeSystem?: string }) => {
        const resource = like === undefined ? undefined : { system: likeSystem ?? request.system, id: like };
        const answer = await (await connect()).recommend({ ...request, like: resource });
        print({ json }, answer, ({ items, personalised }) => {
          if (!items.length) return console.log('There is nothing to recommend.');
          const rows = items.map(({ id, title, score, reasons }) => [
            id,
            title,
            score,
            reasons.map(({ text }) => text).join('; '),
          ]);
          printTable(['id', 'title', 'score', 'why'], rows);
          if (!personalised) console.log('These are popular items: nothing in the request made the list personal.');
        });
      },
    );

  withListOptions(program.command('batch'))
    .description('save recommendations for every user as JSON Lines')
    .addOption(new Option('--kind <kind>', 'what to recommend').choices(['resources', 'tags']))
    .option('--out <folder>', 'where to save them')
    .action(async ({ json, out, ...settings }: Options & { kind?: 'resources' | 'tags' }) => {
      const { runJob } = await import('../job.ts');
      const job = await runJob<{ users: number; personalised: number }>(
        await connect(),
        { type: 'batch', ...settings },
        out,
      );
      print({ json }, job, ({ result }) =>
        printTable(['users', 'personalised'], [[result.users, result.personalised]]),
      );
    });

  program
    .command('build')
    .description('build the model now, and return once it is served')
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      const { runJob } = await import('../job.ts');
      const job = await runJob<Output<'listSystems'>>(await connect({ writes: true }), { type: 'build' });
      print(options, job, ({ result }) => {
        const rows = result.systems.map((s) => [s.name, s.users, s.resources, s.assignments, s.interactions]);
        printTable(['system', 'users', 'resources', 'assignments', 'interactions'], rows);
      });
    });
}
