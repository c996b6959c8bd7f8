import { SendMessageBatchCommand, SQSClient, type SQSClientConfig } from '@aws-sdk/client-sqs';
import pMap from 'p-map';
import { chunks } from '../../core/chunks.ts';

const ATTEMPTS = 5;

/** A queue of JSON messages of up to 100 KB. Delivery may be repeated, late and out of order. */
export class Queue<Message> {
  readonly #url: string;
  readonly #client: SQSClient;

  constructor(url: string, config: SQSClientConfig) {
    this.#url = url;
    this.#client = new SQSClient({ ...config, useQueueUrlAsEndpoint: false });
  }

  /** The delay is at most 900 seconds. */
  async send(messages: readonly Message[], delaySeconds = 0): Promise<void> {
    await pMap(chunks(messages, 10), (batch) => this.#sendBatch(batch, delaySeconds), { concurrency: 4 });
  }

  async #sendBatch(batch: Message[], DelaySeconds: number, attempt = 1): Promise<void> {
    const Entries = batch.map((message, i) => ({ Id: `${i}`, MessageBody: JSON.stringify(message), DelaySeconds }));
    const { Failed } = await this.#client.send(new SendMessageBatchCommand({ QueueUrl: this.#url, Entries }));
    if (!Failed?.length) return;
    if (attempt === ATTEMPTS) throw new Error(`SQS refused ${Failed.length} messages: ${Failed[0].Code}`);
    const refused = Failed.map(({ Id }) => batch[Number(Id)]);
    return this.#sendBatch(refused, DelaySeconds, attempt + 1);
  }
}
