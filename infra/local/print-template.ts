// Prints the stack's template. Function code is left out, so that editing it needs no new synthesis.
import { App } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import { LOCAL_STAGE } from '../names.ts';
import { createStack } from '../stack.ts';

const app = new App({ context: { stage: LOCAL_STAGE }, stackTraces: false, treeMetadata: false });
const stack = createStack(app, (name) => Code.fromInline(name));
console.log(JSON.stringify(app.synth().getStackByName(stack.stackName).template));
