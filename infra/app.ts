import { join } from 'node:path';
import { App, Validations } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import { AwsSolutionsChecks } from 'cdk-nag';
import { bundleFunctions } from './bundle.ts';
import { createStack } from './stack.ts';

const bundles = await bundleFunctions();
const app = new App();
createStack(app, (name) => Code.fromAsset(join(bundles, name)));
Validations.of(app).addPlugins(new AwsSolutionsChecks(app, { verbose: true }));
