import { environment } from './environment.ts';
import { Bucket } from './aws/bucket.ts';
import {
  BUILD_MESSAGE,
  type BuildMessage,
  type ErasureMessage,
  type Notification,
  NOTIFICATION,
  REFRESH_MESSAGE,
  type RefreshMessage,
} from './messages.ts';
import { Queue } from './aws/queue.ts';
import { StateMachine } from './aws/state-machine.ts';
import { Table } from './aws/table.ts';

export interface Store {
  table: Table;
  bucket: Bucket;
  refreshQueue: Queue<RefreshMessage>;
  erasureQueue: Queue<ErasureMessage>;
  buildQueue: Queue<BuildMessage>;
}

/** For the functions that start jobs. */
export interface StoreWithJobs extends Store {
  stateMachine: StateMachine;
}

/** For the import function, which hands a long import on to its next call. */
export interface StoreWithImports extends Store {
  importQueue: Queue<Notification>;
}

// The SDK waits for ever by default.
const CLIENT = { maxAttempts: 6, requestHandler: { connectionTimeout: 3000, socketTimeout: 20_000 } };

export function openStore(): Store {
  return {
    table: new Table(environment('TABLE'), CLIENT),
    bucket: new Bucket(environment('BUCKET'), CLIENT),
    refreshQueue: new Queue(REFRESH_MESSAGE, environment('REFRESH_QUEUE'), CLIENT),
    erasureQueue: new Queue(REFRESH_MESSAGE, environment('ERASURE_QUEUE'), CLIENT),
    buildQueue: new Queue(BUILD_MESSAGE, environment('BUILD_QUEUE'), CLIENT),
  };
}

export function openStoreWithJobs(): StoreWithJobs {
  return { ...openStore(), stateMachine: new StateMachine(environment('STATE_MACHINE'), CLIENT) };
}

export function openStoreWithImports(): StoreWithImports {
  return { ...openStore(), importQueue: new Queue(NOTIFICATION, environment('IMPORT_QUEUE'), CLIENT) };
}
