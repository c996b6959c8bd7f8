import { appendFileSync, closeSync, fstatSync, globSync, mkdirSync, openSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';

const MAX_LOG_BYTES = 32 * 2 ** 20;
const SQLITE_BUSY = 5;

/** Takes the folder for this stack alone. The lock is the system's, so it goes with the process however that ends. */
export function lockFolder(folder: string): Disposable {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = new DatabaseSync(join(folder, 'lock'));
  try {
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return lock;
  } catch (cause) {
    lock.close();
    if ((cause as { errcode?: number }).errcode !== SQLITE_BUSY) throw cause;
    throw new Error(`Another stack is running on ${folder}. Stop it, or choose another folder with --data`, { cause });
  }
}

/** SQLite keeps deleted rows in its log and free pages. These are the queues, the objects' names and the jobs' journal. */
export function vacuumDatabases(folder: string): void {
  for (const name of globSync('{sqs,s3,sfn}/*.db', { cwd: folder })) {
    using database = new DatabaseSync(join(folder, name));
    database.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)');
  }
}

/** The functions' log, which starts afresh when it is full and keeps the part before. */
export function openLog(folder: string): { write: (line: string) => void } & Disposable {
  const path = join(folder, 'functions.log');
  let file: number | undefined = openSync(path, 'a');
  let size = fstatSync(file).size;
  return {
    write(line) {
      if (file === undefined) return;
      appendFileSync(file, `${line}\n`);
      if ((size += line.length) < MAX_LOG_BYTES) return;
      closeSync(file);
      renameSync(path, `${path}.1`);
      [file, size] = [openSync(path, 'a'), 0];
    },
    [Symbol.dispose]() {
      closeSync(file!);
      file = undefined;
    },
  };
}
