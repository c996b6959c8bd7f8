import { type Command, InvalidArgumentError } from 'commander';
import type { DevOptions } from '../dev.ts';
import { DEFAULT_DATA } from '../running-stacks.ts';

export function stackCommands(program: Command): void {
  program
    .command('dev')
    .description('Run the whole stack on this machine')
    .option('--data <dir>', 'where the data is kept', DEFAULT_DATA)
    .option('--port <n>', 'the port on 127.0.0.1, or 0 for any free one', port, 4680)
    .option('--empty', 'leave out the sample')
    .option('--json', 'print one line, {"url", "key"}, when ready')
    .action(async (options: DevOptions) => (await import('../dev.ts')).dev(options));
}

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}
