import type { PresignedPost } from '@aws-sdk/s3-presigned-post';
import { MAX_KNOWLEDGE_BYTES } from '../knowledge/knowledge.ts';
import { unseal } from '../knowledge/seal.ts';
import { Problem } from '../problem.ts';
import type { App } from './app.ts';
import { requestBuild } from './builds.ts';
import { randomId } from './id.ts';
import { knowledgeKey } from './knowledge.ts';
import { refreshEverybody } from './people/messages.ts';
import { headKey, readState } from './state.ts';
import type { Store } from './store.ts';

/** No upload and no job lasts this long, so what is older and not in use can go. */
const KEPT_MS = 24 * 3600_000;

/** The knowledge base that an app has chosen. */
export interface Choice {
  /** Absent for the default one. */
  id?: string;
  origin?: { sources: string[]; topics?: string; maxArticles: number };
  /** The build that takes it in; absent until that has been asked for. */
  ticket?: number;
}

const uploadKey = (app: App, upload: string): string => `knowledge/${app.id}/uploads/${upload}`;

export async function beginUpload({ bucket }: Store, app: App): Promise<PresignedPost & { upload: string }> {
  const upload = randomId();
  return { upload, ...(await bucket.uploadForm(uploadKey(app, upload), MAX_KNOWLEDGE_BYTES)) };
}

/** Checks an upload, and stores the knowledge base under its id. Repeating it does no harm. */
export async function finishUpload({ bucket }: Store, app: App, upload: string): Promise<string> {
  const bytes = await bucket.read(uploadKey(app, upload)).catch((error: Error) => {
    if (error.name !== 'NoSuchKey') throw error;
    throw new Problem(404, `upload: Nothing was uploaded as ${upload}`, { field: 'upload' });
  });
  const { id } = unseal(bytes);
  await bucket.write(knowledgeKey(app, id), bytes);
  return id;
}

export async function readChoice({ table }: Store, app: App): Promise<Choice> {
  return (await table.get<Choice>(headKey(app, 'knowledge'))) ?? { ticket: 0 };
}

/** Makes the app use a stored knowledge base, and has every stored fingerprint computed again. */
export async function choose(store: Store, app: App, choice: Omit<Choice, 'ticket'>): Promise<void> {
  const [before, key, change] = [await readState(store, app), headKey(app, 'knowledge'), randomId()];
  await store.table.put({ ...key, ...choice, change });
  const [ticket] = await Promise.all([requestBuild(store, app), refreshEverybody(store, app)]);
  await store.table.update(key, { set: ['#ticket = :ticket'], if: '#change = :change', values: { ticket, change } });

  const used = [choice.id, before.knowledge, before.model?.knowledge].map((id = '') => knowledgeKey(app, id));
  const isOld = ({ modified }: { modified: number }): boolean => modified < Date.now() - KEPT_MS;
  await store.bucket.deleteUnder(`knowledge/${app.id}/`, (object) => isOld(object) && !used.includes(object.key));
}
