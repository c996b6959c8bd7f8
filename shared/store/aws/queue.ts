import { SendMessageBatchCommand, SQSClient, type SQSClientConfig } from '@aws-sdk/client-sqs';
import pMap from 'p-map';
import { chunks } from '../../core/chunks.ts';
import type { RecordType } from '../../core/record-type.ts';

const ATTEMPTS = 5;

/** Reads a message that `Queue` or AWS has sent. One that names no version has version 1. */
export function parseMessage<Message>(type: RecordType<Message>, body: string): Message {
  const { format = 1, ...message } = JSON.parse(body) as { format?: number };
  return type.upgrade(message, format);
}

/** A queue of JSON messages of up to 100 KB. Delivery may be repeated, late and out of order. */
export class Queue<Message> {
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

  async #sendBatch(batch: Message[], DelaySeconds: number, attempt = 1): Promise<void> {
    const Entries = batch.map((message, i) => ({
      Id: `${i}`,
      MessageBody: JSON.stringify({ ...message, format: this.#version }),
      DelaySeconds,
    }));
    const { Failed } = await this.#client.send(new SendMessageBatchCommand({ QueueUrl: this.#url, Entries }));
    if (!Failed?.length) return;
    if (attempt === ATTEMPTS) throw new Error(`SQS refused ${Failed.length} messages: ${Failed[0].Code}`);
    const refused = Failed.map(({ Id }) => batch[Number(Id)]);
    return this.#sendBatch(refused, DelaySeconds, attempt + 1);
  }
}
