import { readFileSync } from 'node:fs';
import validateDefinition from 'asl-validator';
import { App, Validations } from 'aws-cdk-lib';
import { Code } from 'aws-cdk-lib/aws-lambda';
import { AwsSolutionsChecks } from 'cdk-nag';
import { describe, expect, test } from 'vitest';
import { resolveTemplate, synthesize } from '../../infra/local/template.ts';
import { parseSettings } from '../../infra/settings.ts';
import { createStack } from '../../infra/stack.ts';
import { refusedOf } from '../harness/rights.ts';

/** Throws if cdk-nag objects. */
function templateWith(context) {
  const app = new App({ context, stackTraces: false, treeMetadata: false });
  const stack = createStack(app, (name) => Code.fromInline(name));
  Validations.of(app).addPlugins(new AwsSolutionsChecks(app));
  const { Resources, Outputs } = app.synth().getStackByName(stack.stackName).template;
  const resources = Object.entries(Resources).map(([id, resource]) => ({ id, ...(resource as object) }));
  const all = (type: string) => resources.filter(({ Type }) => Type.endsWith(type));
  return { name: stack.stackName, resources, Outputs, all };
}

const standard = templateWith({});
const local = resolveTemplate(await synthesize(), { api: 'http://api', sqs: 'http://sqs' });

test('what holds data keeps its logical id, and outlives the stack', () => {
  const stateful = ['::Table', '::Bucket', '::Queue'].flatMap(standard.all);
  // A resource whose id changes is replaced by an empty one.
  expect(Object.fromEntries(stateful.map(({ id, DeletionPolicy }) => [id, DeletionPolicy]))).toEqual({
    StorageTableB43FDCE7: 'Retain',
    StorageBucket5CB7C8EA: 'RetainExceptOnCreate',
    ImportsDeadLetters741CB14C: 'RetainExceptOnCreate',
    RefreshesDeadLetters851E1722: 'RetainExceptOnCreate',
    BuildsDeadLetters599DD050: 'RetainExceptOnCreate',
    ErasuresDeadLetters96DF526B: 'RetainExceptOnCreate',
    ErasuresQueueAA2077AC: 'Delete',
    ImportsQueue807CB1E9: 'Delete',
    RefreshesQueue7A9B605F: 'Delete',
    BuildsQueueFCFF536D: 'Delete',
  });
  expect(standard.all('ApiGatewayV2::Api')[0].id, 'the URL').toBe('GatewayApi4EDF2151');
});

test('the table is on demand and backed up, and the bucket is private and encrypted', () => {
  expect(standard.all('::Table')[0].Properties).toMatchObject({
    BillingMode: 'PAY_PER_REQUEST',
    PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true },
  });
  const { PublicAccessBlockConfiguration, BucketEncryption } = standard.all('::Bucket')[0].Properties;
  expect(Object.values(PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
  expect(JSON.stringify(BucketEncryption)).toContain('AES256');
});

test('the functions fit the quotas of a new account, and their logs expire', () => {
  for (const { Properties } of standard.all('Lambda::Function')) {
    expect(Properties).toMatchObject({ Runtime: 'nodejs24.x', Architectures: ['arm64'] });
    expect(Properties.MemorySize).toBeLessThanOrEqual(3008);
    expect(Properties).not.toHaveProperty('ReservedConcurrentExecutions');
    const logs = standard.resources.find(({ id }) => id === Properties.LoggingConfig.LogGroup.Ref);
    expect(logs.Properties.RetentionInDays).toBe(30);
  }
});

test('a message stays hidden for longer than its function may run', () => {
  const mappings = local.all('AWS::Lambda::EventSourceMapping');
  expect(mappings).toHaveLength(4);
  for (const { EventSourceArn, FunctionName } of mappings) {
    const queue = local.all('AWS::SQS::Queue').find(({ name }) => EventSourceArn.endsWith(name));
    const lambda = local.all('AWS::Lambda::Function').find(({ name }) => name === FunctionName);
    expect(queue.VisibilityTimeout).toBeGreaterThan(lambda.Timeout);
    expect(queue.RedrivePolicy).toMatchObject({ maxReceiveCount: 5 });
  }
});

test('the state machine is valid', () => {
  const [{ DefinitionString }] = local.all('AWS::StepFunctions::StateMachine');
  const { isValid, errorsText } = validateDefinition(JSON.parse(DefinitionString));
  expect(isValid, errorsText()).toBe(true);
});

test('each alarm notifies, and names its entry in the runbook', () => {
  const runbook = readFileSync('docs/operations.md', 'utf8').toLowerCase();
  const alarms = standard.all('::Alarm');
  expect(alarms).toHaveLength(11);
  for (const { Properties } of alarms) {
    expect(Properties.AlarmActions).toHaveLength(1);
    const [, entry] = /operations\.md#([\w-]+)/.exec(Properties.AlarmDescription);
    expect(runbook).toContain(`# ${entry.replaceAll('-', ' ')}\n`);
  }
});

test('a role is refused what its function has no use for', async () => {
  const table = 'arn:aws:dynamodb:us-east-1:000000000000:table/storagetableb43fdce7';
  const bucket = 'arn:aws:s3:::storagebucket5cb7c8ea';
  const allowed = [
    { caller: 'api', action: 'dynamodb:PutItem', resource: table, partition: 'app#keys' },
    { caller: 'import', action: 'dynamodb:PutItem', resource: table, partition: 'app#uploads' },
    { caller: 'job', action: 's3:PutObject', resource: `${bucket}/models/any` },
  ];
  const forbidden = [
    { caller: 'import', action: 'dynamodb:PutItem', resource: table, partition: 'app#keys' },
    { caller: 'api', action: 'dynamodb:Scan', resource: table },
    { caller: 'api', action: 's3:PutObject', resource: `${bucket}/models/any` },
    { caller: 'console', action: 'dynamodb:GetItem', resource: table },
  ];
  expect(await refusedOf([...allowed, ...forbidden])).toEqual(forbidden);
});

describe('a second stage with every setting', () => {
  const context = {
    stage: 'test',
    workers: '10',
    jobMegabytes: '10240',
    prices: '{"recommendations":5000}',
    restoredTable: 'tagprint.restored-1',
    alarmEmail: 'ops@example.com',
    dashboard: 'true',
    uploadOrigins: 'https://example.com,http://localhost:3000',
  };
  const other = templateWith(context);

  test('shares no name with the first', () => {
    const names = other.resources.flatMap(({ Type, Properties = {} }) =>
      [`${Type.split('::')[2]}Name`, 'Name'].flatMap((field) =>
        Type.endsWith('::Policy') ? [] : (Properties[field] ?? []),
      ),
    );
    expect([other.name, ...names]).toEqual(['tagprint-test', 'tagprint-test', '$default']);
  });

  test('has a dashboard, and records its settings for the next deployment', () => {
    expect([standard, other].map(({ all }) => all('::Dashboard').length)).toEqual([0, 1]);
    expect(JSON.parse(other.Outputs.Settings.Value)).toEqual(context);
  });

  test('sweeps the restored table before the API uses it', () => {
    const [trigger] = other.all('Custom::Trigger');
    const [api, sweep] = ['api', 'sweep'].map((name) =>
      other.resources.find(({ id }) => id.startsWith(`${name}Function`)),
    );
    expect(JSON.stringify(trigger.Properties.HandlerArn)).toContain('sweepFunction');
    expect(api.DependsOn).toContain(trigger.id);
    expect([api, sweep].map(({ Properties }) => Properties.Environment.Variables.TABLE)).toEqual([
      context.restoredTable,
      context.restoredTable,
    ]);
  });
});

test.for([
  [{ alarmEmial: 'ops@example.com' }, 'alarmEmial'],
  [{ prices: '{recommendations: 1}' }, 'prices'],
  [{ prices: '{"recommendations":0.5}' }, 'prices.recommendations'],
  [{ uploadOrigins: 'https://example.com/app' }, 'uploadOrigins'],
  [{ maxMegabytes: '256' }, 'maxMegabytes'],
  [{ logDays: '2' }, 'logDays'],
  [{ stage: 'My Stage' }, 'stage'],
])('the setting %j is refused by name', ([given, name]) => {
  expect(() => parseSettings(given)).toThrow(name);
});

test('an empty setting goes back to its default', () => {
  expect(parseSettings({ alarmEmail: '', workers: '' })).toEqual(parseSettings({}));
});
