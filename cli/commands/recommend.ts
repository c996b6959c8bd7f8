import type { Command } from 'commander';
import type { Input } from '../../client/client.ts';
import { recommendationsRoutes } from '../../shared/contract/routes/recommendations.ts';
import { connect } from '../connect.ts';
import { addFlags } from '../flags.ts';
import { print, printTable } from '../output.ts';

type Options = Omit<Input<'recommend'>, 'like'> & { like?: string; likeSystem?: string; json?: boolean };

export function recommendCommands(program: Command): void {
  const { like: _like, ...fields } = recommendationsRoutes.recommend.input.shape;
  addFlags(program.command('recommend'), fields)
    .description('recommend items for a user, some tags, a text or a resource')
    .option('--like <id>', 'a resource to resemble')
    .option('--like-system <name>', 'the system that it is in (default: the target)')
    .option('--json', 'print JSON')
    .action(async ({ json, like, likeSystem, ...request }: Options) => {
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
    });
}
