import { Duration, Stack } from 'aws-cdk-lib';
import {
  Alarm,
  AlarmStatusWidget,
  Dashboard,
  GraphWidget,
  type IMetric,
  TreatMissingData,
} from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import type { HttpApi } from 'aws-cdk-lib/aws-apigatewayv2';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import type { StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import type { FunctionName } from './function-sizes.ts';
import type { Settings } from './settings.ts';
import type { WorkQueue } from './work-queue.ts';

export interface MonitoredResources {
  api: HttpApi;
  handlers: Record<FunctionName, Lambda>;
  queues: WorkQueue[];
  runner: StateMachine;
}

/** Alarms, which notify the topic that is returned, and the optional dashboard. An alarm costs $0.10 a month. */
export function createMonitoring(parent: Construct, resources: MonitoredResources, settings: Settings): Topic {
  const { api, handlers, queues, runner } = resources;
  const scope = new Construct(parent, 'Monitoring');
  const topic = createTopic(scope, settings);

  const alarm = (id: string, metric: IMetric, section: string, threshold = 1): Alarm => {
    const made = new Alarm(scope, id, {
      metric,
      threshold,
      evaluationPeriods: 1,
      treatMissingData: TreatMissingData.NOT_BREACHING,
      alarmDescription: `What to do: docs/operations.md#${section} in the tagprint package`,
    });
    made.addAlarmAction(new SnsAction(topic));
    return made;
  };

  // A worker's errors show as late or dead letters, and the job function's as failed jobs.
  const alarms = [
    alarm('ApiErrors', api.metricServerError(), 'api-errors', 5),
    alarm('SweepErrors', handlers.sweep.metricErrors(), 'sweep-errors'),
    alarm('FailedJobs', runner.metricFailed(), 'failed-jobs'),
    ...queues.flatMap(({ node, queue, deadLetters }) => [
      alarm(`${node.id}DeadLetters`, deadLetters.metricApproximateNumberOfMessagesVisible(), 'dead-letters'),
      alarm(`${node.id}Age`, queue.metricApproximateAgeOfOldestMessage(), 'queue-age', Duration.hours(1).toSeconds()),
    ]),
  ];
  if (settings.dashboard) createDashboard(scope, resources, alarms);
  return topic;
}

function createTopic(scope: Construct, { alarmEmail }: Settings): Topic {
  const topic = new Topic(scope, 'Alarms', { enforceSSL: true });
  // Enforcing TLS replaces the default policy, which is what lets alarms publish.
  topic.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
      actions: ['sns:Publish'],
      resources: [topic.topicArn],
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } },
    }),
  );
  if (alarmEmail) topic.addSubscription(new EmailSubscription(alarmEmail));
  return topic;
}

function createDashboard(
  scope: Construct,
  { api, handlers, queues, runner }: MonitoredResources,
  alarms: Alarm[],
): void {
  const graph = (title: string, left: IMetric[]): GraphWidget => new GraphWidget({ title, left, width: 8 });
  const each = (metric: 'metricErrors' | 'metricThrottles'): IMetric[] =>
    Object.entries(handlers).map(([label, handler]) => handler[metric]({ label }));
  const percentiles = ['p50', 'p99'].map((statistic) => api.metricLatency({ statistic, label: statistic }));
  const ages = queues.map(({ node, queue }) => queue.metricApproximateAgeOfOldestMessage({ label: node.id }));
  new Dashboard(scope, 'Dashboard', {
    widgets: [
      [new AlarmStatusWidget({ alarms, width: 24 })],
      [
        graph('Calls', [api.metricCount({ statistic: 'Sum' }), api.metricClientError(), api.metricServerError()]),
        graph('Latency', percentiles),
        graph('Jobs', [runner.metricSucceeded(), runner.metricFailed()]),
      ],
      [graph('Errors', each('metricErrors')), graph('Throttles', each('metricThrottles')), graph('Queue age', ages)],
    ],
  });
}
