import { type Command, InvalidArgumentError, Option } from 'commander';
import type { TopicsParameters } from '../../shared/analytics/topics/parameters.ts';
import { json as jsonArgument, list } from '../arguments.ts';
import { connect } from '../connect.ts';
import { print } from '../output.ts';
import { printReport, runReport } from '../report.ts';
import type { StudySettings } from '../study.ts';

type TopicsOptions = Omit<TopicsParameters, 'type' | 'outcomes'> & { outcomes?: string; out?: string; json?: boolean };

function positive(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

async function readOutcomes(path: string): Promise<TopicsParameters['outcomes']> {
  const [{ readSheet }, { parseNumber: numberOf }] = await Promise.all([
    import('../sheet.ts'),
    import('../../shared/importers/cells.ts'),
  ]);
  const seen = new Set<string>();
  const rows = await readSheet(path, ['user', 'value'], ([user, cell]) => {
    if (!user) throw new Error('The user is missing.');
    if (seen.size === seen.add(user).size) throw new Error('An earlier row has the same user.');
    const value = numberOf(cell, 'value');
    return value === undefined ? [] : [{ user, value }];
  });
  return rows.flat();
}

export function topicsCommands(program: Command): void {
  program
    .command('topics')
    .description('compare the topics that systems cover, and their impact on an outcome')
    .option('--systems <names>', 'the systems to compare, separated by commas (default: all)', list)
    .option('--within <topic>', 'the topic to break down (default: Culture)')
    .addOption(new Option('--walk <walk>', 'how the category graph is walked (default: B)').choices(['A', 'B']))
    .option('--outcomes <file>', 'a table with the columns user and value')
    .option('--min-votes <n>', 'leave resources with fewer votes out of the impact', Number)
    .option('--max-value <n>', 'leave users with a higher value out of the impact', Number)
    .option('--out <folder>', 'where to save the report')
    .option('--json', 'print JSON')
    .action(async ({ json, out, outcomes: path, ...params }: TopicsOptions) => {
      const outcomes = path === undefined ? undefined : await readOutcomes(path);
      const { topicsReport } = await import('../../shared/analytics/topics/report.ts');
      await runReport({ type: 'topics', ...params, outcomes }, { json, out }, topicsReport);
    });

  const study = program.command('study').description('let people rate two strategies, blind');

  study
    .command('export')
    .description('save a shuffled sheet of pairs to rate, and the key to it')
    .requiredOption('--from <system>', 'where the documents come from')
    .requiredOption('--system <name>', 'where the suggestions come from')
    .option('--strategies <a,b>', 'the two strategies to compare (default: fingerprint,text)', list)
    .option('--options <json>', 'settings by strategy, as in {"text":{"maxQueryTerms":15}}', jsonArgument)
    .option('--documents <n>', 'how many documents', positive, 100)
    .option('--min-length <n>', "the fewest characters in a document's text", positive, 1)
    .option('--label <label>', 'suggest only resources with this label')
    .option('--seed <n>', 'picks the documents and their order', positive, 1)
    .option('--out <folder>', 'where to save the files', 'study')
    .option('--json', 'print JSON')
    .action(async ({ json, ...settings }: StudySettings & { json?: boolean }) => {
      const { exportStudy } = await import('../study.ts');
      print({ json }, await exportStudy(await connect(), settings), ({ documents, pairs, skipped, files }) => {
        console.log(`${pairs} pairs for ${documents} documents; ${skipped} more lacked a suggestion from a strategy.`);
        console.log(`Give raters ${files[0]} and ${files[1]}. Keep ${files[2]} from them.`);
      });
    });

  study
    .command('score')
    .description("turn people's ratings into the study's table")
    .argument('<sheets...>', 'copies of pairs.csv that people filled in')
    .option('--key <file>', 'the key that the export saved', 'study/key.json')
    .option('--json', 'print JSON')
    .action(async (sheets: string[], { key, json }: { key: string; json?: boolean }) => {
      const [{ scoreFiles }, { studyReport }] = await Promise.all([
        import('../study.ts'),
        import('../../shared/analytics/study/report.ts'),
      ]);
      print({ json }, await scoreFiles(key, sheets), (score) => printReport(studyReport(score)));
    });
}
