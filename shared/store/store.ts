import { environment } from '../environment.ts';
import { Bucket } from './bucket.ts';
import type { RefreshMessage } from './people/messages.ts';
import { Queue } from './queue.ts';
import { StateMachine } from './state-machine.ts';
import { Table } from './table.ts';

export interface Store {
  table: Table;
  bucket: Bucket;
  refreshQueue: Queue<RefreshMessage>;
  /** Asks the schedule function to see whether an app is due a build. */
  buildQueue: Queue<{ app: string }>;
}

/** For the functions that start jobs. */
export interface StoreWithJobs extends Store {
  stateMachine: StateMachine;
}

// The SDK waits for ever by default.
const CLIENT = { maxAttempts: 6, requestHandler: { connectionTimeout: 3000, socketTimeout: 20_000 } };

export function openStore(): Store {
  return {
    table: new Table(environment('TABLE'), CLIENT),
    bucket: new Bucket(environment('BUCKET'), CLIENT),
    refreshQueue: new Queue(environment('REFRESH_QUEUE'), CLIENT),
    buildQueue: new Queue(environment('BUILD_QUEUE'), CLIENT),
  };
}

export function openStoreWithJobs(): StoreWithJobs {
  return { ...openStore(), stateMachine: new StateMachine(environment('STATE_MACHINE'), CLIENT) };
}
