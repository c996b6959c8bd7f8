import { BatchProcessor, EventType, processPartialResponse } from '@aws-lambda-powertools/batch';
import middy from '@middy/core';
import type { Context, SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import type { RecordType } from '../shared/core/record-type.ts';
import { parseMessage } from '../shared/store/aws/queue.ts';
import { timeLimit } from './time-limit.ts';
import { logFault, requestIds } from './telemetry.ts';

/** Handles a batch's JSON messages at the same time. One that throws is logged and delivered again, alone. */
export function queueHandler<Message>(
  type: RecordType<Message>,
  handle: (message: Message, context: Context) => Promise<void>,
): (event: SQSEvent, context: Context) => Promise<SQSBatchResponse> {
  return middy<SQSEvent, SQSBatchResponse>()
    .use([requestIds(), timeLimit()])
    .handler((event, context) => {
      const handleRecord = async (record: SQSRecord): Promise<void> => {
        try {
          await handle(parseMessage(type, record.body), context);
        } catch (error) {
          logFault(error, { messageId: record.messageId });
          throw error;
        }
      };
      const processor = new BatchProcessor(EventType.SQS);
      return processPartialResponse(event, handleRecord, processor, { throwOnFullBatchFailure: false });
    });
}
