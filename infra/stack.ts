import { type App, CfnOutput, Duration, Fn, Stack } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import type { Code, Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import { Trigger } from 'aws-cdk-lib/triggers';
import { createConsole } from './console.ts';
import { type FunctionName, FUNCTIONS } from './function-sizes.ts';
import { Gateway } from './gateway.ts';
import { createHandler } from './handler.ts';
import { createJobRunner } from './job-runner.ts';
import { createMonitoring } from './monitoring.ts';
import { type Outputs, stackName } from './names.ts';
import { grant, RIGHTS } from './rights.ts';
import { readSettings, parseSettings } from './settings.ts';
import { Storage } from './storage.ts';
import { WorkQueue } from './work-queue.ts';

/** One stage of Tagprint. No resource has a fixed name, so stages can share an account. */
export function createStack(app: App, getCode: (name: FunctionName) => Code): Stack {
  const given = readSettings(app);
  const settings = parseSettings(given);
  const stack = new Stack(app, stackName(settings.stage), { description: 'Tagprint, a cold-start recommender' });

  const gateway = new Gateway(stack, settings);
  const storage = new Storage(stack, [gateway.api.apiEndpoint, ...settings.uploadOrigins], settings.restoredTable);
  const imports = new WorkQueue(stack, 'Imports', 'import');
  const refreshes = new WorkQueue(stack, 'Refreshes', 'refresh');
  const builds = new WorkQueue(stack, 'Builds', 'schedule');
  const erasures = new WorkQueue(stack, 'Erasures', 'refresh');
  const queues = [imports, refreshes, builds, erasures];

  const variables = {
    TABLE: storage.table.tableName,
    BUCKET: storage.bucket.bucketName,
    IMPORT_QUEUE: imports.queue.queueUrl,
    REFRESH_QUEUE: refreshes.queue.queueUrl,
    ERASURE_QUEUE: erasures.queue.queueUrl,
    BUILD_QUEUE: builds.queue.queueUrl,
    PRICES: JSON.stringify(settings.prices),
    CALLS_PER_SECOND: String(settings.callsPerSecond),
  };
  const resources = { table: storage.table, bucket: storage.bucket, queues: { imports, refreshes, builds, erasures } };
  const handler = (name: keyof typeof RIGHTS): Lambda => {
    const lambda = createHandler(stack, name, { code: getCode(name), variables, settings });
    grant(lambda.role!, RIGHTS[name], resources);
    return lambda;
  };
  const handlers = {
    api: handler('api'),
    import: handler('import'),
    refresh: handler('refresh'),
    schedule: handler('schedule'),
    sweep: handler('sweep'),
    job: handler('job'),
    console: createConsole(stack, gateway, { code: getCode('console'), variables, settings }),
  };

  const runner = createJobRunner(stack, handlers.job, settings.jobTasks);
  for (const starter of [handlers.api, handlers.schedule]) {
    starter.addEnvironment('STATE_MACHINE', runner.stateMachineArn);
    runner.grantStartExecution(starter);
  }

  gateway.route('ANY', '/v1/{proxy+}', handlers.api);
  storage.notifyOfUploads(imports.queue);
  imports.feed(handlers.import, 1, settings.workers);
  // A batch's messages are handled at the same time, and share the function's memory.
  const refreshShare = Math.min(1, settings.maxMegabytes / FUNCTIONS.refresh.megabytes);
  refreshes.feed(handlers.refresh, Math.floor(10 * refreshShare), settings.workers);
  // One at a time, so that a slow or failing erasure holds up no other.
  erasures.feed(handlers.refresh, 1, settings.workers);
  builds.feed(handlers.schedule, 10, 2);
  new Rule(stack, 'Hourly', {
    schedule: Schedule.rate(Duration.hours(1)),
    targets: [new LambdaFunction(handlers.sweep)],
  });

  // A restored table lacks the erasures made since its backup. The sweep repeats them before the API may read it.
  if (settings.restoredTable) {
    new Trigger(stack, `Sweep ${settings.restoredTable}`, {
      handler: handlers.sweep,
      timeout: Duration.seconds(FUNCTIONS.sweep.seconds),
      executeOnHandlerChange: false,
      executeAfter: [handlers.refresh, handlers.schedule, handlers.job],
      executeBefore: [handlers.api],
    });
  }

  const topic = createMonitoring(stack, { api: gateway.api, handlers, queues, runner }, settings);
  const deadLetters = queues.map((queue) => queue.deadLetters.queueArn);
  const outputs: Outputs = {
    Url: gateway.api.apiEndpoint,
    Table: variables.TABLE,
    Bucket: variables.BUCKET,
    RefreshQueue: variables.REFRESH_QUEUE,
    ErasureQueue: variables.ERASURE_QUEUE,
    BuildQueue: variables.BUILD_QUEUE,
    DeadLetterQueues: Fn.join(',', deadLetters),
    AlarmTopic: topic.topicArn,
    Settings: JSON.stringify(given),
  };
  for (const [name, value] of Object.entries(outputs)) new CfnOutput(stack, name, { value });
  return stack;
}
