import type { Command } from 'commander';
import type { Input } from '../../client/client.ts';
import type { Job } from '../../shared/analytics/job.ts';
import { JOBS } from '../../shared/services/jobs/jobs.ts';
import { connect } from '../connect.ts';
import { addFlags, readFlags, toHelp } from '../flags.ts';
import { print, printReport, printTable } from '../output.ts';

/** A command for each registered job. */
export function jobsCommands(program: Command): void {
  for (const { definition: job } of JOBS) {
    const command = addFlags(program.command(job.type).description(toHelp(job.description)), job.params);
    if (job.command?.alias) command.alias(job.command.alias);
    if (!job.command?.writes) {
      command.option('--out <folder>', 'where to save the files (default: a folder named after the job)');
    }
    command.option('--json', 'print JSON').action((options: Options) => run(job, options));
  }
}

type Options = { json?: boolean; out?: string } & Record<string, unknown>;

async function run(job: Job['definition'], { json, out, ...flags }: Options): Promise<void> {
  const { runJob } = await import('../job.ts');
  const input = { type: job.type, ...(await readFlags(flags, job.params)) } as Input<'startJob'>;
  const finished = await runJob(await connect({ writes: job.command?.writes }), input, out);
  const report = json ? undefined : await job.report?.(finished.result);
  print({ json }, finished, ({ result }) => {
    if (report) return printReport(report);
    const table = job.command?.table?.(result);
    if (table) printTable(table.head, table.rows);
  });
}
