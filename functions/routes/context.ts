import type * as z from 'zod';
import type { Routes, Scope } from '../../shared/contract/route.ts';
import type { AppRecord } from '../../shared/store/apps.ts';
import type { ApiKey } from '../../shared/store/keys.ts';
import type { StoreWithJobs } from '../../shared/store/store.ts';

export interface Context {
  store: StoreWithJobs;
  /** The caller's app. */
  app: AppRecord;
  /** The caller's key, under whose id work that outlasts the call is billed. */
  key: ApiKey;
  /** The app is suspended or at its cap, and the call was let through because it protects data. */
  isBlocked: boolean;
  /** Whether the caller's key has a scope, or one that includes it. */
  may: (scope: Scope) => boolean;
  /** Adds to what this call is billed for, beside the call itself. Nothing is billed if the handler throws. */
  bill: (unit: 'assignments' | 'characters', quantity: number) => void;
}

export type Handlers<R extends Routes> = {
  [Name in keyof R]: (input: z.output<R[Name]['input']>, context: Context) => Promise<z.input<R[Name]['output']>>;
};
