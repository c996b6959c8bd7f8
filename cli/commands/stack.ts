import { type Command, InvalidArgumentError, Option } from 'commander';
import { LEAST_MEGABYTES } from '../../infra/function-sizes.ts';
import { DEFAULT_STAGE, LOCAL_STAGE } from '../../infra/names.ts';
import { findTarget } from '../connect.ts';
import type { DeployOptions } from '../deploy.ts';
import type { DevOptions } from '../dev.ts';
import type { StageOptions } from '../operate.ts';
import { DEFAULT_DATA } from '../running-stacks.ts';

const anyStage = (): Option =>
  new Option('--stage <name>', `the deployed stage, or "${LOCAL_STAGE}" for the local stack`).default(DEFAULT_STAGE);

export function stackCommands(program: Command): void {
  program
    .command('dev')
    .description('run the whole stack on this machine')
    .option('--data <dir>', 'where the data is kept', DEFAULT_DATA)
    .option('--port <n>', 'the port on 127.0.0.1, or 0 for any free one', port, 4680)
    .option('--max-megabytes <n>', 'the most memory of any function, as in a deployment', megabytes)
    .option('--empty', 'leave out the sample')
    .option('--json', 'print one line, {"url", "key"}, when ready')
    .action(async (options: DevOptions) => (await import('../dev.ts')).dev(options));

  program
    .command('deploy')
    .description('deploy to the AWS account of your credentials, and smoke-test the result')
    .option('--stage <name>', 'one of several deployments in an account', DEFAULT_STAGE)
    .option(
      '-c, --context <name=value...>',
      'settings, such as alarmEmail=ops@example.com, which the stage keeps',
      parseSetting,
    )
    .option('--bootstrap', 'first prepare the account and region for CDK, which is needed once')
    .option('--yes', 'do not ask before changing IAM rights')
    .action(async (options: DeployOptions) => (await import('../deploy.ts')).deploy(options));

  program
    .command('smoke')
    .description('check a deployment from upload to recommendation, in an app that is then deleted (operators)')
    .action(async () => (await import('../smoke.ts')).smokeTest(findTarget()));

  program
    .command('redrive')
    .description('send dead letters back to their queues (with AWS credentials)')
    .addOption(anyStage())
    .option('--json', 'print JSON')
    .action(async (options: StageOptions) => (await import('../operate.ts')).redriveQueues(options));
}

export function bootstrapCommand(keys: Command): void {
  keys
    .command('bootstrap')
    .description('make an operator key, and print it this once (with AWS credentials)')
    .addOption(anyStage())
    .option('--json', 'print JSON')
    .action(async (options: StageOptions) => (await import('../operate.ts')).bootstrapKey(options));
}

function parseSetting(text: string, others: object = {}): object {
  const [, name, value] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Give a setting as name=value.');
  return { ...others, [name]: value };
}

function megabytes(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= LEAST_MEGABYTES && Number(text) <= 10_240) return Number(text);
  throw new InvalidArgumentError(`Give a number from ${LEAST_MEGABYTES} to 10240.`);
}

function port(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number from 0 to 65535.');
  return Number(text);
}
