import type { Output } from '../../client/client.ts';
import type { uploadsRoutes } from '../../shared/contract/routes/uploads.ts';
import { parseMapping } from '../../shared/importers/columns.ts';
import { LIMITS } from '../../shared/contract/limits.ts';
import { Problem } from '../../shared/core/problem.ts';
import { randomId } from '../../shared/store/id.ts';
import { markOwnUpload } from '../../shared/store/people/own-uploads.ts';
import { type Builds, readState } from '../../shared/store/state.ts';
import {
  acceptUpload,
  listUploads,
  presignedPrefix,
  readUpload,
  type Upload,
  uploadId,
} from '../../shared/store/uploads.ts';
import type { Handlers } from './context.ts';

export const uploadsHandlers: Handlers<typeof uploadsRoutes> = {
  async createUpload({ name, more, ...options }, { store, app, key, may }) {
    // Refuses an unknown field before the file is sent.
    parseMapping(options.map);
    const accepted = Date.now();
    const id = uploadId(accepted, randomId());
    const request = { id, key: presignedPrefix(app) + id, accepted, options, keyId: key.id, admin: may('admin'), more };
    const upload = await acceptUpload(store, app, request, options.user === undefined ? name : undefined);
    const { user, system } = options;
    if (user !== undefined) await markOwnUpload(store, app, { user, system }, upload);
    return { ...describeUpload(upload, {}), ...(await store.bucket.uploadForm(request.key, LIMITS.fileBytes)) };
  },

  async getUpload({ id }, { store, app }) {
    const upload = await readUpload(store, app, id);
    if (!upload) throw new Problem(404, 'There is no such upload.', { field: 'id' });
    const state = upload.state === 'stored' ? await readState(store, app) : undefined;
    const view = describeUpload(upload, state?.builds ?? {});
    return view.state === 'served' ? { ...view, usersInSeveralSystems: state?.model?.usersInSeveralSystems } : view;
  },

  async listUploads({ limit, cursor }, { store, app }) {
    const { builds } = await readState(store, app);
    const uploads: Output<'listUploads'>['uploads'] = [];
    for await (const upload of listUploads(store, app, limit + 2, cursor)) {
      if (uploads.length === limit) return { uploads, next: uploads.at(-1)!.id };
      const { rejected: _rejected, read: _read, ...summary } = describeUpload(upload, builds);
      uploads.push(summary);
    }
    return { uploads };
  },
};

function describeUpload(upload: Upload, { served = 0, failed }: Builds): Output<'getUpload'> {
  const { id, name, accepted, state, progress, error, report, buildVersion = 0 } = upload;
  const view = { id, name, created: new Date(accepted).toISOString(), state, progress, error, ...report };
  if (state !== 'stored') return view;
  if (served >= buildVersion) return { ...view, state: 'served' };
  if (!failed || failed.buildVersion < buildVersion) return view;
  return { ...view, state: 'failed', error: `The rows are stored, but the build failed: ${failed.message}` };
}
