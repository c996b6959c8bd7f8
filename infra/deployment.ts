import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import {
  GetQueueAttributesCommand,
  GetQueueUrlCommand,
  SQSClient,
  StartMessageMoveTaskCommand,
} from '@aws-sdk/client-sqs';
import { bootstrapOperator } from '../shared/store/keys.ts';
import { Table } from '../shared/store/aws/table.ts';
import { type Outputs, stackName } from './names.ts';

/** A running stack, which its operator reaches with AWS credentials and not with an API key. */
export interface Stage {
  outputs: Outputs;
  /** The settings of SDK clients, where they are not the environment's. */
  clients?: Record<'dynamodb' | 'sqs', object>;
}

export async function findStage(stage: string): Promise<Stage> {
  const outputs = await fetchOutputs(stage);
  if (!outputs) throw new Error(`The stage "${stage}" is not deployed in this account and region`);
  return { outputs };
}

/** The settings that the stage was last deployed with. */
export async function fetchSettings(stage: string): Promise<object> {
  return JSON.parse((await fetchOutputs(stage))?.Settings ?? '{}') as object;
}

/** Undefined until a first deployment has succeeded. */
async function fetchOutputs(stage: string): Promise<Outputs | undefined> {
  try {
    const describe = new DescribeStacksCommand({ StackName: stackName(stage) });
    const { Stacks } = await new CloudFormationClient().send(describe);
    const outputs = Stacks?.[0].Outputs?.map(({ OutputKey, OutputValue }) => [OutputKey, OutputValue]);
    return outputs?.length ? (Object.fromEntries(outputs) as Outputs) : undefined;
  } catch (cause) {
    const { name, message } = cause as Error;
    if (name === 'ValidationError' && message.includes('does not exist')) return undefined;
    throw new Error(`AWS cannot be reached: ${message}. Check your credentials, and AWS_REGION`, { cause });
  }
}

/** Made here and written to the table as a hash, so the secret is never in a template, an output or a log. */
export function createOperatorKey({ outputs, clients }: Stage): Promise<{ id: string; key: string }> {
  return bootstrapOperator({ table: new Table(outputs.Table, clients?.dynamodb ?? {}) });
}

/** Sends dead letters back to the queues that they came from. */
export async function redrive({ outputs, clients }: Stage): Promise<{ queue: string; messages: number }[]> {
  const sqs = new SQSClient({ ...clients?.sqs, useQueueUrlAsEndpoint: false });
  const moving = outputs.DeadLetterQueues.split(',').map(async (SourceArn) => {
    const queue = SourceArn.split(':').at(-1)!;
    const { QueueUrl } = await sqs.send(new GetQueueUrlCommand({ QueueName: queue }));
    const AttributeNames = ['ApproximateNumberOfMessages' as const];
    const { Attributes } = await sqs.send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames }));
    const messages = Number(Attributes?.ApproximateNumberOfMessages);
    if (messages > 0) await sqs.send(new StartMessageMoveTaskCommand({ SourceArn }));
    return { queue, messages };
  });
  return Promise.all(moving);
}
