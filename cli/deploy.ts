import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createOperatorKey, findStage } from '../infra/deployment.ts';
import { ROOT } from '../infra/folders.ts';
import { LOCAL_STAGE } from '../infra/names.ts';
import { createClient } from '../shared/api/client.ts';
import { smokeTest } from './smoke.ts';

export interface DeployOptions {
  stage: string;
  context?: string[];
  bootstrap?: boolean;
  yes?: boolean;
}

export async function deploy({ stage, context = [], bootstrap, yes }: DeployOptions): Promise<void> {
  if (stage === LOCAL_STAGE) throw new Error(`The stage "${LOCAL_STAGE}" is the local stack: run \`tagprint dev\``);
  await using output = await mkdtempDisposable(join(tmpdir(), 'tagprint-cdk-'));
  const app = `"${process.execPath}" "${join(ROOT, 'bin/run.js')}" infra/app.ts`;
  const settings = [...context, `stage=${stage}`].flatMap((setting) => ['--context', setting]);
  const common = ['--app', app, '--output', output.path, '--no-notices', '--no-version-reporting', ...settings];
  if (bootstrap) await cdk('bootstrap', ...common);
  await cdk('deploy', ...common, ...(yes ? ['--require-approval', 'never'] : []));

  const deployed = await findStage(stage);
  const url = deployed.outputs.Url;
  const { id, key } = await createOperatorKey(deployed);
  await smokeTest({ url, key }).finally(() => createClient({ url, key }).revokeKey({ id }));
  console.error(`Deployed. For an operator key, run: tagprint keys bootstrap --stage ${stage}`);
  console.log(url);
}

async function cdk(...args: string[]): Promise<void> {
  const program = fileURLToPath(new URL('bin/cdk', import.meta.resolve('aws-cdk/package.json')));
  const env = { ...process.env, CDK_DISABLE_CLI_TELEMETRY: 'true' };
  const [code] = await once(spawn(process.execPath, [program, ...args], { env, stdio: ['inherit', 2, 2] }), 'exit');
  if (code !== 0) throw new Error(`cdk ${args[0]} failed`);
}
