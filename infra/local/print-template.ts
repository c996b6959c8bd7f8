// Prints the stack's template. Function code is left out, so that editing it needs no new synthesis.
import { App } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import { LOCAL_STAGE } from '../names.ts';
import { createStack } from '../stack.ts';

// No quota of an account applies here, unless a limit on memory is given.
const [maxMegabytes] = process.argv.slice(2);
const context = { stage: LOCAL_STAGE, callsPerSecond: 10_000, jobTasks: 2, maxMegabytes };
const app = new App({ context, stackTraces: false, treeMetadata: false });
const stack = createStack(app, (name) => Code.fromInline(name));
console.log(JSON.stringify(app.synth().getStackByName(stack.stackName).template));
