import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import project from '../cdk.json' with { type: 'json' };
import { createOperatorKey, deployedSettings, findStage } from '../infra/deployment.ts';
import { ROOT } from '../infra/folders.ts';
import { LOCAL_STAGE } from '../infra/names.ts';
import { parseSettings } from '../infra/settings.ts';
import { createClient } from '../client/client.ts';
import { smokeTest } from './smoke.ts';

export interface DeployOptions {
  stage: string;
  context?: Record<string, string>;
  bootstrap?: boolean;
  yes?: boolean;
}

export async function deploy({ stage, context, bootstrap, yes }: DeployOptions): Promise<void> {
  if (stage === LOCAL_STAGE) throw new Error(`The stage "${LOCAL_STAGE}" is the local stack: run \`tagprint dev\``);
  if (context?.stage !== undefined) throw new Error('Name the stage with --stage');
  parseSettings({ ...context, stage });

  // A setting stays until it is changed. Forgetting one would reset the prices, or let go of a restored table.
  const settings = { ...(await deployedSettings(stage)), ...project.context, ...context, stage };
  // A folder of its own keeps out the `cdk.json` of whatever project the command is run in.
  await using folder = await mkdtempDisposable(join(tmpdir(), 'tagprint-cdk-'));
  const app = `"${process.execPath}" "${join(ROOT, 'bin/run.js')}" infra/app.ts`;
  await writeFile(join(folder.path, 'cdk.json'), JSON.stringify({ ...project, app, context: settings }));
  if (bootstrap) await cdk(folder.path, 'bootstrap');
  await cdk(folder.path, 'deploy', ...(yes ? ['--require-approval', 'never'] : []));

  const deployed = await findStage(stage);
  const url = deployed.outputs.Url;
  const { id, key } = await createOperatorKey(deployed);
  await smokeTest({ url, key }).finally(() => createClient({ url, key }).revokeKey({ id }));
  console.error(
    `Deployed, with the console at the same URL. For an operator key, run: tagprint keys bootstrap --stage ${stage}`,
  );
  console.log(url);
}

async function cdk(cwd: string, ...args: string[]): Promise<void> {
  const program = fileURLToPath(new URL('bin/cdk', import.meta.resolve('aws-cdk/package.json')));
  const env = { ...process.env, CDK_DISABLE_CLI_TELEMETRY: 'true' };
  const child = spawn(process.execPath, [program, ...args], { cwd, env, stdio: ['inherit', 2, 2] });
  const [code] = await once(child, 'exit');
  if (code !== 0) throw new Error(`cdk ${args[0]} failed`);
}
