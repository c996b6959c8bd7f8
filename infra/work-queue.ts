import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import { type FunctionName, FUNCTIONS } from './function-sizes.ts';

const PRIVATE = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true };

/** A queue that feeds one function, with its dead letters. */
export class WorkQueue extends Construct {
  readonly queue: Queue;
  readonly deadLetters: Queue;

  constructor(scope: Construct, id: string, consumer: FunctionName) {
    super(scope, id);
    this.deadLetters = new Queue(this, 'DeadLetters', {
      ...PRIVATE,
      retentionPeriod: Duration.days(14),
      removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
    });
    const { seconds } = FUNCTIONS[consumer];
    this.queue = new Queue(this, 'Queue', {
      ...PRIVATE,
      // AWS advises six timeouts, to outlast throttling. That would make a failed import wait 90 minutes.
      visibilityTimeout: Duration.seconds(Math.min(6 * seconds, seconds + 300)),
      retentionPeriod: Duration.days(7),
      deadLetterQueue: { queue: this.deadLetters, maxReceiveCount: 5 },
    });
  }

  /** Caps the event source mapping. A new account cannot reserve concurrency, and its throttles would use up receives. */
  feed(consumer: Lambda, batchSize: number, maxConcurrency: number): void {
    consumer.addEventSource(
      new SqsEventSource(this.queue, { batchSize, maxConcurrency, reportBatchItemFailures: true }),
    );
  }
}
