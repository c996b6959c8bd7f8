import { basename } from 'node:path';
import { SingleBar } from 'cli-progress';
import pMap from 'p-map';
import { awaitUpload, sendFile, type UploadStatus } from '../../../client/upload.ts';
import { connect } from '../../connect.ts';
import { print, printable, say } from '../../output.ts';
import { type ImportOptions, type InputFile, openFiles, pickReadOptions } from './files.ts';
import { formatCount } from '../../../shared/reporting/report.ts';
import { showOutcome, throwFailures } from './summary.ts';

const OWN_CONCURRENCY = 4;

export async function uploadFiles(paths: string[], options: ImportOptions): Promise<void> {
  const reading = pickReadOptions(options);
  const files = await openFiles(paths, reading);
  const client = await connect({ writes: true });
  const isOwn = reading.user !== undefined;
  const bar = new SingleBar({ format: '{bar} {percentage}% {state} {file}', clearOnComplete: true });
  const show = (path: string, state: string, progress: number): void =>
    bar.update(progress, { file: printable(basename(path)), state: state === 'stored' ? 'building' : state });

  const store = async ({ path, blob }: InputFile, i: number): Promise<UploadStatus> => {
    show(path, 'uploading', 0);
    const sent = await sendFile(client, blob, {
      ...reading,
      name: basename(path),
      more: options.wait && i < files.length - 1,
    });
    if (!options.wait) return sent;
    return awaitUpload(client, sent.id, {
      until: 'stored',
      onProgress: ({ state, progress }) => show(path, state, progress),
    });
  };
  const serve = async (status: UploadStatus): Promise<UploadStatus> =>
    status.state === 'stored' ? awaitUpload(client, status.id) : status;

  bar.start(1, 0, { state: '', file: '' });
  // Tables go one by one, so that a later file's resources win and the last file's build serves them all.
  const statuses = await pMap(files, store, { concurrency: isOwn ? OWN_CONCURRENCY : 1 })
    .then((stored) => pMap(stored, serve, { concurrency: 1 }))
    .finally(() => bar.stop());

  const uploads = statuses.map((status, i) => ({ file: files[i].path, ...status }));
  const usersInSeveralSystems = uploads.findLast(({ state }) => state === 'served')?.usersInSeveralSystems;
  print(options, { uploads, usersInSeveralSystems }, () => {
    for (const upload of uploads) {
      if (options.wait) showOutcome(upload);
      else say(`${upload.file}: sent as upload ${upload.id}`);
    }
    // A person's own upload starts no build, so the model's count does not include it.
    if (usersInSeveralSystems !== undefined && !isOwn) {
      say(`${formatCount(usersInSeveralSystems, 'person is', 'people are')} now in more than one system.`);
    }
  });
  throwFailures(uploads);
}
