import type { App } from '../../store/app.ts';
import { isServed } from '../../store/builds.ts';
import { logErasure } from '../../store/erasure-log.ts';
import { randomId } from '../../store/id.ts';
import { hideFromModel } from '../../store/log.ts';
import {
  listLedger,
  listReceipts,
  readFromLedger,
  type Receipt,
  updateReceipt,
  writeReceipt,
  writeToLedger,
} from '../../store/receipts.ts';
import { nextSequence } from '../../store/sequence.ts';
import { readState } from '../../store/state.ts';
import type { Store } from '../../store/store.ts';
import { changeControl, readControl, resolveIdentity, withErasure } from '../../store/people/control.ts';
import { reaches } from '../../store/people/facts.ts';
import { personKey } from '../../store/people/keys.ts';
import { findIds, hasSegments } from '../../store/people/erased.ts';
import { requestBuild } from '../builds/schedule.ts';
import { cancelUploads } from '../import/abandon.ts';

/** A write that was under way at the erasure has ended by then, and the sweep has run since. */
const LATE_WRITE_MS = 3 * 3_600_000;

/** Takes a person, or their activity in one system, out of every read. The refresh function deletes it afterwards. */
export async function erase(store: Store, app: App, id: string, system?: string): Promise<Receipt> {
  const key = personKey(app, id);
  const held = await findIds(store, app, await resolveIdentity(store, app, key));
  const people = [...new Set([key, ...held])];
  await cancelUploads(store, app, people, system);
  const time = Date.now();
  return applyErasure(store, app, { id: `${time}-${randomId()}`, people, system, found: held.length > 0, time }, [key]);
}

/** The receipt comes first, so that the sweep finishes an erasure that was interrupted. */
async function applyErasure(store: Store, app: App, receipt: Receipt, keys: readonly string[]): Promise<Receipt> {
  await writeReceipt(store, app, receipt);
  for (const key of keys) await eraseRoot(store, app, key, receipt);
  return propagate(store, app, receipt);
}

/** The sequence is taken after the links have been read, so that it is above them all, and ends them. */
async function eraseRoot(store: Store, app: App, key: string, receipt: Receipt): Promise<void> {
  const { id, people, system, time } = receipt;
  for (;;) {
    const { root, control } = await resolveIdentity(store, app, key);
    if (!people.includes(root)) {
      // The person has been merged since their ids were read.
      people.push(root);
      await updateReceipt(store, app, id, { people });
    }
    const erasures = withErasure(control.erasures, { system, time, sequence: await nextSequence(store, app) });
    if (await changeControl(store, app, root, control, { erasures })) return;
  }
}

async function propagate(store: Store, app: App, { id, people, system, found, time }: Receipt): Promise<Receipt> {
  const receipt = { id, people, system, found, time };
  // Somebody unknown is in no model but one that a build which has been asked for will replace.
  const isHeld = found || (await hasSegments(store, app, people));
  if (isHeld) await hideErased(store, app, receipt);
  await logErasure(store, app, people);
  const buildVersion = isHeld ? await requestBuild(store, app) : ((await readState(store, app)).builds.wanted ?? 0);
  await updateReceipt(store, app, id, { buildVersion });
  await writeToLedger(store, app, receipt);
  await store.erasureQueue.send([{ app: app.id, erasure: id }]);
  return { ...receipt, buildVersion };
}

async function hideErased(store: Store, app: App, { people, system }: Receipt): Promise<void> {
  await hideFromModel(store, app, people, { system });
  // A model that is older than an unlink has the account's activity as its user's.
  const [{ unlinked }, { model }] = await Promise.all([readControl(store, app, people[0]), readState(store, app)]);
  if (unlinked && unlinked.sequence > (model?.sequence ?? 0)) {
    await hideFromModel(store, app, [unlinked.from], { system: unlinked.system });
  }
}

/** Whether a model without the person is served, and the older ones are deleted. */
export async function isRebuilt(store: Store, app: App, { buildVersion }: Receipt): Promise<boolean> {
  return buildVersion !== undefined && isServed(store, app, buildVersion);
}

/** Repeats the erasures that a restored table has forgotten, finishes interrupted ones, and cleans up after late writes. */
export async function sweepErasures(store: Store, app: App): Promise<void> {
  // The ledger is written after the receipt, so it is read before.
  const ledger = await listLedger(store, app);
  const receipts = new Map((await listReceipts(store, app)).map((one) => [one.id, one]));
  for (const id of ledger) {
    if (receipts.get(id)?.buildVersion !== undefined) continue;
    receipts.delete(id);
    const receipt = await readFromLedger(store, app, id);
    // The backup may be older than the links between these ids, so each is erased.
    await applyErasure(store, app, receipt, [...receipt.people]);
  }
  const unfinished = [...receipts.values()].filter(
    ({ cleaned, time }) => !cleaned || Date.now() < time + LATE_WRITE_MS,
  );
  for (const receipt of unfinished) {
    if (receipt.cleaned || receipt.awaitsBuild) await store.erasureQueue.send([{ app: app.id, erasure: receipt.id }]);
    else if (receipt.buildVersion !== undefined || (await hasTakenEffect(store, app, receipt)))
      await propagate(store, app, receipt);
    else await applyErasure(store, app, receipt, receipt.people.slice(0, 1));
  }
}

/** By its own call or by a later one, after which the person may have started afresh. */
async function hasTakenEffect(store: Store, app: App, { people: [key], system, time }: Receipt): Promise<boolean> {
  const { erasures } = await resolveIdentity(store, app, key);
  return erasures.some((erasure) => erasure.time >= time && reaches(erasure, system));
}
