import { setTimeout as sleep } from 'node:timers/promises';
import {
  ChangeMessageVisibilityCommand,
  DeleteMessageBatchCommand,
  type Message,
  ReceiveMessageCommand,
  type SQSClient,
} from '@aws-sdk/client-sqs';
import type { SQSBatchResponse } from 'aws-lambda';
import type { Lambda } from './lambda.ts';
import type { Resources } from './resources.ts';
import { parseName, REGION } from './template.ts';

type Mapping = Resources['AWS::Lambda::EventSourceMapping'];

/** Feeds a function from a queue until the signal. A failed message returns after 1, 2, 3… seconds, not minutes. */
export function poll(sqs: SQSClient, mapping: Mapping, lambda: Lambda, abortSignal: AbortSignal): void {
  const QueueUrl = parseName(mapping.EventSourceArn);
  const receive = new ReceiveMessageCommand({
    QueueUrl,
    MaxNumberOfMessages: mapping.BatchSize,
    MessageSystemAttributeNames: ['All'],
    WaitTimeSeconds: 20,
  });

  async function deliverBatch(): Promise<void> {
    const { Messages } = await sqs.send(receive, { abortSignal });
    if (!Messages?.length) return;
    const failed = await listFailures(Messages, lambda, mapping);
    const done = Messages.filter((message) => !failed.includes(message));
    const Entries = done.map(({ MessageId, ReceiptHandle }) => ({ Id: MessageId, ReceiptHandle }));
    if (done.length > 0) await sqs.send(new DeleteMessageBatchCommand({ QueueUrl, Entries }));
    for (const { ReceiptHandle, Attributes } of failed) {
      const VisibilityTimeout = Number(Attributes!.ApproximateReceiveCount);
      await sqs.send(new ChangeMessageVisibilityCommand({ QueueUrl, ReceiptHandle, VisibilityTimeout }));
    }
  }

  async function deliver(): Promise<void> {
    while (!abortSignal.aborted) await deliverBatch().catch(() => sleep(1000, undefined, { ref: false }));
  }
  for (let i = 0; i < mapping.ScalingConfig.MaximumConcurrency; i++) void deliver();
}

/** As on AWS, a throw or an unknown identifier fails the whole batch. */
async function listFailures(messages: Message[], lambda: Lambda, { EventSourceArn }: Mapping): Promise<Message[]> {
  const Records = messages.map((message) => ({
    messageId: message.MessageId,
    receiptHandle: message.ReceiptHandle,
    body: message.Body,
    md5OfBody: message.MD5OfBody,
    attributes: message.Attributes,
    messageAttributes: {},
    eventSource: 'aws:sqs',
    eventSourceARN: EventSourceArn,
    awsRegion: REGION,
  }));
  try {
    const answer = await lambda.invoke<Partial<SQSBatchResponse> | null>({ Records }, { mayWait: false });
    const ids = new Set(answer?.batchItemFailures?.map(({ itemIdentifier }) => itemIdentifier));
    const failed = messages.filter(({ MessageId }) => ids.has(MessageId!));
    return failed.length === ids.size ? failed : messages;
  } catch {
    return messages;
  }
}
