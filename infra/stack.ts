import { type App, CfnOutput, Duration, Fn, Stack, Validations } from 'aws-cdk-lib';
import { Rule, Schedule } from 'aws-cdk-lib/aws-events';
import { LambdaFunction } from 'aws-cdk-lib/aws-events-targets';
import type { Code, Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import { createConsole } from './console.ts';
import type { FunctionName } from './function-sizes.ts';
import { Gateway } from './gateway.ts';
import { createHandler } from './handler.ts';
import { createJobRunner } from './job-runner.ts';
import { monitor } from './monitoring.ts';
import { type Outputs, stackName } from './names.ts';
import { readSettings } from './settings.ts';
import { type ObjectAccess, Storage } from './storage.ts';
import { WorkQueue } from './work-queue.ts';

/** One stage of Tagprint. No resource has a fixed name, so stages can share an account. */
export function createStack(app: App, codeOf: (name: FunctionName) => Code): Stack {
  const settings = readSettings(app);
  const stack = new Stack(app, stackName(settings.stage), { description: 'Tagprint, a cold-start recommender' });

  const gateway = new Gateway(stack, settings);
  const storage = new Storage(stack, [gateway.api.apiEndpoint, ...settings.uploadOrigins], settings.restoredTable);
  const imports = new WorkQueue(stack, 'Imports', 'import');
  const refreshes = new WorkQueue(stack, 'Refreshes', 'refresh');
  const builds = new WorkQueue(stack, 'Builds', 'schedule');
  const queues = [imports, refreshes, builds];

  const variables = {
    TABLE: storage.table.tableName,
    BUCKET: storage.bucket.bucketName,
    IMPORT_QUEUE: imports.queue.queueUrl,
    REFRESH_QUEUE: refreshes.queue.queueUrl,
    BUILD_QUEUE: builds.queue.queueUrl,
    PRICES: JSON.stringify(settings.prices),
  };
  const handler = (name: FunctionName, sendsTo: WorkQueue[], objects?: ObjectAccess): Lambda => {
    const lambda = createHandler(stack, name, { code: codeOf(name), variables, settings });
    storage.grantItems(lambda);
    for (const { queue } of sendsTo) queue.grant(lambda, 'sqs:SendMessage');
    if (objects) storage.grantObjects(lambda, objects);
    Validations.of(lambda.role!).acknowledge({
      id: 'AwsSolutions-IAM5',
      reason: 'The only wildcards are the objects under one prefix of the bucket.',
    });
    return lambda;
  };
  const everything: ObjectAccess['read'] = ['uploads', 'models', 'jobs', 'knowledge', 'erasures'];
  const all = { read: everything, write: everything, delete: everything };
  const handlers = {
    api: handler('api', [refreshes, builds], all),
    import: handler('import', [imports, refreshes, builds], all),
    refresh: handler('refresh', [refreshes, builds], all),
    schedule: handler('schedule', [builds], all),
    sweep: handler('sweep', [refreshes, builds], all),
    job: handler('job', [refreshes, builds], all),
    console: createConsole(stack, gateway, { code: codeOf('console'), variables, settings }),
  };

  const runner = createJobRunner(stack, handlers.job, settings.workers);
  for (const starter of [handlers.api, handlers.schedule, handlers.sweep]) {
    starter.addEnvironment('STATE_MACHINE', runner.stateMachineArn);
    runner.grantStartExecution(starter);
  }

  gateway.route('ANY', '/v1/{proxy+}', handlers.api);
  storage.notifyOfUploads(imports.queue);
  imports.feed(handlers.import, 1, settings.workers);
  refreshes.feed(handlers.refresh, 10, settings.workers);
  builds.feed(handlers.schedule, 10, 2);
  new Rule(stack, 'Hourly', {
    schedule: Schedule.rate(Duration.hours(1)),
    targets: [new LambdaFunction(handlers.sweep)],
  });

  const topic = monitor(stack, { api: gateway.api, handlers, queues, runner }, settings);
  const deadLetters = queues.map((queue) => queue.deadLetters.queueArn);
  const outputs: Outputs = {
    Url: gateway.api.apiEndpoint,
    Table: variables.TABLE,
    Bucket: variables.BUCKET,
    RefreshQueue: variables.REFRESH_QUEUE,
    BuildQueue: variables.BUILD_QUEUE,
    DeadLetterQueues: Fn.join(',', deadLetters),
    AlarmTopic: topic.topicArn,
  };
  for (const [name, value] of Object.entries(outputs)) new CfnOutput(stack, name, { value });
  return stack;
}
