import { recordType, renameFields } from '../core/record-type.ts';
import type { App } from './app.ts';
import { assign, type Key } from './aws/item.ts';
import type { Store } from './store.ts';

/** The record of an erasure. It holds no readable id, and stays for good. */
export interface Receipt {
  id: string;
  /** The keys of the person and of their aliases. */
  people: string[];
  system?: string;
  found: boolean;
  time: number;
  /** Of the build that leaves the person out. */
  buildVersion?: number;
  /** Above that of the erasure's entry in the log. Jobs' files are scrubbed up to here. */
  sequence?: number;
  /** All is deleted but the person's resources and tags in others' batch lines, which wait for the build. */
  awaitsBuild?: boolean;
  /** The table and the jobs' files hold nothing of the person. */
  cleaned?: boolean;
}

const RECEIPT = recordType<Receipt>('erasure receipt', [renameFields({ ticket: 'buildVersion' })]);

export const receiptsPartition = (app: Pick<App, 'id'>): string => `${app.id}#erasures`;

const receiptKey = (app: App, id: string): Key => ({ pk: receiptsPartition(app), sk: id });

/** The ledger is a copy of the receipts in the bucket, where restoring the table cannot take them back. */
export const ledgerPath = (app: Pick<App, 'id'>, id = ''): string => `erasures/${app.id}/${id}`;

export async function writeReceipt({ table }: Store, app: App, receipt: Receipt): Promise<void> {
  await table.put(RECEIPT, { ...receiptKey(app, receipt.id), ...receipt });
}

export async function updateReceipt({ table }: Store, app: App, id: string, values: Partial<Receipt>): Promise<void> {
  await table.update(RECEIPT, receiptKey(app, id), assign(values));
}

export function readReceipt({ table }: Store, app: App, id: string): Promise<Receipt | undefined> {
  return table.get(RECEIPT, receiptKey(app, id));
}

export function listReceipts({ table }: Store, app: App): Promise<Receipt[]> {
  return table.list(RECEIPT, receiptsPartition(app));
}

export function writeToLedger({ bucket }: Store, app: App, receipt: Receipt): Promise<void> {
  return bucket.save(RECEIPT, ledgerPath(app, receipt.id), receipt);
}

export function readFromLedger({ bucket }: Store, app: App, id: string): Promise<Receipt> {
  return bucket.load(RECEIPT, ledgerPath(app, id));
}

/** The ids of the receipts in the ledger. */
export function listLedger({ bucket }: Store, app: App): Promise<string[]> {
  return Array.fromAsync(bucket.list(ledgerPath(app)), ({ key }) => key.slice(ledgerPath(app).length));
}
