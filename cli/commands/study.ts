import type { Command } from 'commander';
import { json as jsonArgument, list, positive } from '../arguments.ts';
import { connect } from '../connect.ts';
import { print, printReport } from '../output.ts';
import type { StudySettings } from '../study.ts';

export function studyCommands(program: Command): void {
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
