import { Duration, Validations } from 'aws-cdk-lib';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import {
  DefinitionBody,
  Fail,
  JitterType,
  JsonPath,
  Map as MapState,
  StateMachine,
  TaskInput,
  type TaskStateBase,
  Timeout,
} from 'aws-cdk-lib/aws-stepfunctions';
import { LambdaInvoke } from 'aws-cdk-lib/aws-stepfunctions-tasks';
import { Construct } from 'constructs';
import { FUNCTIONS } from './function-sizes.ts';

const BACK_OFF = { interval: Duration.seconds(1), maxDelay: Duration.minutes(1), jitterStrategy: JitterType.FULL };

/** The one state machine, which takes every job through start, read, plan, work and finish. Its data stays in S3. */
export function createJobRunner(parent: Construct, handler: IFunction, maxConcurrency: number): StateMachine {
  const scope = new Construct(parent, 'Jobs');
  const job = { 'app.$': '$.app', 'job.$': '$.job' };

  const step = (name: string, { passes = {}, resultPath = JsonPath.DISCARD } = {}): TaskStateBase =>
    new LambdaInvoke(scope, name, {
      lambdaFunction: handler,
      payload: TaskInput.fromObject({ ...job, step: name, ...passes }),
      payloadResponseOnly: true,
      resultPath,
      taskTimeout: Timeout.duration(Duration.seconds(FUNCTIONS.job.seconds + 60)),
      retryOnServiceExceptions: false,
    })
      .addRetry({ errors: ['Problem'], maxAttempts: 0 })
      .addRetry({ errors: ['Lambda.TooManyRequestsException'], maxAttempts: 30, ...BACK_OFF })
      .addRetry({ maxAttempts: 4, ...BACK_OFF });

  const eachTask = (name: string): MapState =>
    new MapState(scope, `${name} each`, {
      itemsPath: '$.planned.tasks',
      itemSelector: { ...job, 'task.$': '$$.Map.Item.Value' },
      resultPath: JsonPath.DISCARD,
      maxConcurrency,
    }).itemProcessor(step(name, { passes: { 'task.$': '$.task' } }));

  const planning = { resultPath: '$.planned' };
  const states = [step('start', planning), eachTask('read'), step('plan', planning), eachTask('work'), step('finish')];
  // A Problem is the caller's error: the job is marked as failed, but the execution succeeds and raises no alarm.
  const ending = { passes: { step: 'fail', 'error.$': '$.error' } };
  const refusal = step('refuse', ending);
  const failure = step('fail', ending).next(new Fail(scope, 'failed'));
  for (const [i, state] of states.entries()) {
    state.addCatch(refusal, { errors: ['Problem'], resultPath: '$.error' });
    state.addCatch(failure, { resultPath: '$.error' });
    states[i - 1]?.next(state);
  }

  const machine = new StateMachine(scope, 'Runner', { definitionBody: DefinitionBody.fromChainable(states[0]) });
  Validations.of(machine).acknowledge(
    { id: 'AwsSolutions-SF1', reason: 'Step Functions keeps the history of a standard execution for 90 days.' },
    {
      id: 'AwsSolutions-SF2',
      reason: 'Every state calls the one function, and the history has its duration and error.',
    },
    { id: 'AwsSolutions-IAM5', reason: 'The wildcard stands for the versions of the job function.' },
  );
  return machine;
}
