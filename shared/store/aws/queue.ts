import { SendMessageBatchCommand, SQSClient, type SQSClientConfig } from '@aws-sdk/client-sqs';
import pMap from 'p-map';
import { chunks } from '../../core/chunks.ts';
import type { RecordType } from '../../core/record-type.ts';
import { startBackOff } from './back-off.ts';

/** Reads a message that `Queue` or AWS has sent. One that names no version has version 1. */
export function parseMessage<Message>(type: RecordType<Message>, body: string): Message {
  const { format = 1, ...message } = JSON.parse(body) as { format?: number };
  return type.upgrade(message, format);
}

/**
 * A queue of JSON messages of up to 100 KB. Delivery may be repeated, late and out of order. Each app is a message group,
 * which makes this a fair queue: while one app has a backlog, SQS delivers the others' messages first.
 */
export class Queue<Message extends { app?: string }> {
  readonly #version: number;
  readonly #url: string;
  readonly #client: SQSClient;

  constructor(type: RecordType<Message>, url: string, config: SQSClientConfig) {
    this.#version = type.version;
    this.#url = url;
    this.#client = new SQSClient({ ...config, useQueueUrlAsEndpoint: false });
  }

  /** The delay is at most 900 seconds. */
  async send(messages: readonly Message[], delaySeconds = 0): Promise<void> {
    await pMap(chunks(messages, 10), (batch) => this.#sendBatch(batch, delaySeconds), { concurrency: 4 });
  }

  async #sendBatch(batch: Message[], DelaySeconds: number, backOff = startBackOff()): Promise<void> {
    const Entries = batch.map((message, i) => ({
      Id: `${i}`,
      MessageBody: JSON.stringify({ ...message, format: this.#version }),
      MessageGroupId: message.app,
      DelaySeconds,
    }));
    const { Failed } = await this.#client.send(new SendMessageBatchCommand({ QueueUrl: this.#url, Entries }));
    if (!Failed?.length) return;
    const invalid = Failed.find(({ SenderFault }) => SenderFault);
    if (invalid) throw new Error(`SQS refused a message: ${invalid.Code}`);
    await backOff(`SQS did not take ${Failed.length} messages: ${Failed[0].Code}`);
    const refused = Failed.map(({ Id }) => batch[Number(Id)]);
    return this.#sendBatch(refused, DelaySeconds, backOff);
  }
}
