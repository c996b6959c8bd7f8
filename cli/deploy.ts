import { BootstrapEnvironments, type CachedCloudAssembly, MemoryContext, Toolkit } from '@aws-cdk/toolkit-lib';
import project from '../cdk.json' with { type: 'json' };
import { createApp } from '../infra/create-app.ts';
import { createOperatorKey, fetchSettings, findStage } from '../infra/deployment.ts';
import { LOCAL_STAGE } from '../infra/names.ts';
import { parseSettings } from '../infra/settings.ts';
import { createClient } from '../client/client.ts';
import { TerminalIoHost } from './deploy-io.ts';
import { smokeTest } from './smoke.ts';

export interface DeployOptions {
  stage: string;
  context?: Record<string, string>;
  bootstrap?: boolean;
  yes?: boolean;
}

export async function deploy({ stage, context, bootstrap, yes = false }: DeployOptions): Promise<void> {
  if (stage === LOCAL_STAGE) throw new Error(`The stage "${LOCAL_STAGE}" is the local stack: run \`tagprint dev\``);
  if (context?.stage !== undefined) throw new Error('Name the stage with --stage');
  parseSettings({ ...context, stage });

  // A setting stays until it is changed. Forgetting one would reset the prices, or detach a restored table.
  const settings = { ...(await fetchSettings(stage)), ...project.context, ...context, stage };
  const toolkit = new Toolkit({ ioHost: new TerminalIoHost({ yes }) });
  await using assembly = await synthesize(toolkit, settings);
  if (bootstrap) await toolkit.bootstrap(BootstrapEnvironments.fromCloudAssemblySource(assembly));
  await toolkit.deploy(assembly).catch((error: Error) => Promise.reject(explainMemoryLimit(error)));

  const deployed = await findStage(stage);
  const url = deployed.outputs.Url;
  const { id, key } = await createOperatorKey(deployed);
  await smokeTest({ url, key }).finally(() => createClient({ url, key }).revokeKey({ id }));
  console.error(
    `Deployed, with the console at the same URL. For an operator key, run: tagprint keys bootstrap --stage ${stage}`,
  );
  console.log(url);
}

/** An account's limit on memory shows only in Lambda's refusal of a function. */
function explainMemoryLimit(cause: Error): Error {
  // The toolkit wraps the message's lines.
  const message = cause.message.replaceAll(/\s+/g, ' ');
  const [, most] = /MemorySize'? value failed to satisfy constraint.*?equal to (\d+)/.exec(message) ?? [];
  if (!most) return cause;
  return new Error(
    `This AWS account allows a function at most ${most} MB of memory, as some new accounts do. ` +
      `Repeat the command with -c maxMegabytes=${most}, or ask AWS Support to raise the limit. ` +
      'What then fits is in docs/deploying.md.',
    { cause },
  );
}

/** The context is held in memory, so the `cdk.json` of the folder that the command is run in has no effect. */
async function synthesize(toolkit: Toolkit, settings: Record<string, unknown>): Promise<CachedCloudAssembly> {
  const source = await toolkit.fromAssemblyBuilder(
    async ({ outdir, context }) => (await createApp({ outdir, context })).synth(),
    {
      contextStore: new MemoryContext(settings),
      clobberEnv: false,
      disposeOutdir: true,
      lookups: project.lookups,
      synthOptions: { versionReporting: project.versionReporting },
    },
  );
  // The toolkit wraps the app's own error in one that says only "Assembly builder failed".
  return toolkit.synth(source).catch((error: Error) => Promise.reject(error.cause ?? error));
}
