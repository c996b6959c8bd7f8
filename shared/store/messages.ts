import { recordType } from '../core/record-type.ts';

// What the three queues carry.

/** What S3 sends for new objects. Its test event has no records. */
export interface Notification {
  Records?: {
    eventTime: string;
    s3: { object: { key: string; size: number; eTag: string; sequencer?: string } };
  }[];
}

/** Work for the refresh function. People are named by their keys, so that no queue holds a readable id. */
export type RefreshMessage = { app: string } & (
  | { people: string[]; askedAt: number; changes: number }
  | { bucket: number }
  | { erasure: string }
);

/** Has the scheduler start a build if one was asked for, or if the model's version is still `after`. */
export interface BuildMessage {
  app: string;
  after?: number;
}

export const NOTIFICATION = recordType<Notification>('notification of an upload');
export const REFRESH_MESSAGE = recordType<RefreshMessage>('refresh message');
export const BUILD_MESSAGE = recordType<BuildMessage>('build message');
