import { join } from 'node:path';
import { App, type AppProps, Validations } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import { AwsSolutionsChecks } from 'cdk-nag';
import { bundleFunctions } from './bundle.ts';
import { createStack } from './stack.ts';

/** The CDK app: one stage with its functions bundled, which cdk-nag checks when it is synthesized. */
export async function createApp(props?: AppProps): Promise<App> {
  const bundles = await bundleFunctions();
  const app = new App(props);
  createStack(app, (name) => Code.fromAsset(join(bundles, name)));
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app, { verbose: true }));
  return app;
}
