import { type Command, Option } from 'commander';
import type { Analysis } from '../../shared/analytics/analysis/result.ts';
import type { Input } from '../../client/client.ts';
import type { Evaluation } from '../../shared/analytics/evaluation/result.ts';
import { json, list } from '../arguments.ts';
import type { ReportOptions } from '../report.ts';

type Options<Type> = Omit<Extract<Input<'startJob'>, { type: Type }>, 'type'> & ReportOptions;

export function reportsCommands(program: Command): void {
  const withOutput = (command: Command): Command =>
    command
      .option('--out <folder>', 'where to save the report (default: a folder named after the job)')
      .option('--json', 'print JSON');

  const analyse = program
    .command('analyse')
    .alias('analyze')
    .description("describe people's tag profiles, within each system and across them")
    .option('--systems <names>', 'separated by commas (default: the 8 largest)', list);
  withOutput(analyse).action(async ({ json, out, ...params }: Options<'analyse'>) => {
    const { runReport } = await import('../report.ts');
    const { analysisReport } = await import('../../shared/analytics/analysis/report.ts');
    await runReport<Analysis>({ type: 'analyse', ...params }, { json, out }, analysisReport);
  });

  const evaluate = program
    .command('evaluate')
    .description('find out which strategy serves newcomers best, on your own data')
    .requiredOption('--system <name>', 'the target, where people are made newcomers')
    .option('--from <systems>', 'the foreign systems, separated by commas (default: all others)', list)
    .option('--kinds <kinds>', 'resources, tags, or both (the default), separated by commas', list)
    .option('--strategies <names>', "separated by commas (default: auto, popular and the paper's)", list)
    .addOption(new Option('--protocol <name>', '(default: folds)').choices(['folds', 'leave-one-out', 'warming']))
    .option('--folds <n>', 'how many folds (default: 5)', Number)
    .option('--sample <n>', 'the most people to score (default: 2500)', Number)
    .option('--seed <n>', 'draws the sample, and orders resources that have no time (default: 0)', Number)
    .option('--options <json>', 'the strategies\' settings, such as {"support":0.02}', json);
  withOutput(evaluate).action(async ({ json, out, ...params }: Options<'evaluate'>) => {
    const { runReport } = await import('../report.ts');
    const { evaluationReport } = await import('../../shared/analytics/evaluation/report.ts');
    await runReport<Evaluation>({ type: 'evaluate', ...params }, { json, out }, evaluationReport);
  });
}
