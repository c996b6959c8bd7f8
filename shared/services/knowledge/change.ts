import { MissingObject, type PresignedPost } from '../../store/aws/bucket.ts';
import { MAX_KNOWLEDGE_BYTES } from '../../knowledge/knowledge.ts';
import { parseKnowledge } from '../../knowledge/content-id.ts';
import { Problem } from '../../core/problem.ts';
import type { App } from '../../store/app.ts';
import { randomId } from '../../store/id.ts';
import { knowledgeKey, readChoice, setChoiceBuild, setChoiceOrigin, writeChoice } from '../../store/knowledge.ts';
import { fitToMemory } from '../../store/memory.ts';
import { refreshEverybody } from '../../store/people/refresh-queue.ts';
import { type KnowledgeChoice, readState } from '../../store/state.ts';
import type { Store } from '../../store/store.ts';
import { requestBuild } from '../builds/schedule.ts';

/** No upload and no job lasts this long, so what is older and not in use can go. */
const KEPT_MS = 24 * 3600_000;
const FITTING_BYTES = fitToMemory(MAX_KNOWLEDGE_BYTES, 1769);

const uploadKey = (app: App, upload: string): string => `knowledge/${app.id}/uploads/${upload}`;

export async function beginUpload({ bucket }: Store, app: App): Promise<PresignedPost & { upload: string }> {
  const upload = randomId();
  return { upload, ...(await bucket.uploadForm(uploadKey(app, upload), MAX_KNOWLEDGE_BYTES)) };
}

/** Checks an upload, and stores the knowledge base under its id. Repeating it does no harm. */
export async function finishUpload({ bucket }: Store, app: App, upload: string): Promise<string> {
  const uploaded = await Array.fromAsync(bucket.list(uploadKey(app, upload)));
  if (uploaded.some(({ size }) => size > FITTING_BYTES)) {
    const most = Math.floor(FITTING_BYTES / 2 ** 20);
    throw new Problem(422, `This deployment has memory for a knowledge base of ${most} MiB. Lower --max-articles`);
  }
  const bytes = await bucket.read(uploadKey(app, upload)).catch((error: Error) => {
    if (!(error instanceof MissingObject)) throw error;
    throw new Problem(404, `upload: Nothing was uploaded as ${upload}`, { field: 'upload' });
  });
  const { id } = parseKnowledge(bytes);
  await bucket.write(knowledgeKey(app, id), bytes);
  return id;
}

/** Makes the app use a stored knowledge base, and has every stored fingerprint computed again. */
export async function chooseKnowledge(
  store: Store,
  app: App,
  choice: Pick<KnowledgeChoice, 'id' | 'origin'>,
): Promise<void> {
  const [before, change] = [await readState(store, app), randomId()];
  const { id, buildVersion: asked } = await readChoice(store, app);
  // A choice is made again only if it was interrupted, or if its build failed.
  const { served = 0, failed } = before.builds;
  if (id === choice.id && asked !== undefined && (served >= asked || (failed?.buildVersion ?? 0) < asked)) {
    return setChoiceOrigin(store, app, choice);
  }
  await writeChoice(store, app, { ...choice, change });
  const [buildVersion] = await Promise.all([requestBuild(store, app), refreshEverybody(store, app)]);
  await setChoiceBuild(store, app, change, buildVersion);

  const used = [choice.id, before.knowledge, before.model?.knowledge].map((id = '') => knowledgeKey(app, id));
  const isOld = ({ modified }: { modified: number }): boolean => modified < Date.now() - KEPT_MS;
  await store.bucket.deleteUnder(`knowledge/${app.id}/`, (object) => isOld(object) && !used.includes(object.key));
}
