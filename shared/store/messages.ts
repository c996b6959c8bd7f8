import { recordType } from '../core/record-type.ts';

// What the four queues carry.

/** What S3 sends for new objects. Its test event has no records. */
export interface Notification {
  /** Added when the import function queues it again. */
  app?: string;
  Records?: {
    eventTime: string;
    s3: { object: { key: string; size: number; eTag: string; sequencer?: string } };
  }[];
}

/** Work for the refresh function. People are named by their keys, so that no queue holds a readable id. */
export type RefreshMessage = { app: string } & (
  | { people: string[]; askedAt: number; changes: number; thorough?: boolean }
  | { bucket: number }
);

/** Has the refresh function delete what an erasure withdrew. It has its own queue, so that it waits for no refresh. */
export interface ErasureMessage {
  app: string;
  erasure: string;
}

/** Has the scheduler start a build if one was asked for, or if the model's version is still `after`. */
export interface BuildMessage {
  app: string;
  after?: number;
}

export const NOTIFICATION = recordType<Notification>('notification of an upload');
/** Either kind is handled from either queue, since format 1 queued erasures among the refreshes. */
export const REFRESH_MESSAGE = recordType<RefreshMessage | ErasureMessage>('refresh message');
export const BUILD_MESSAGE = recordType<BuildMessage>('build message');
