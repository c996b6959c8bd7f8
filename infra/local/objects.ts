import { randomUUID } from 'node:crypto';
import { createWriteStream, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { pipeline } from 'node:stream/promises';

export interface Body {
  /** The name of the file that holds the bytes, which also serves as the ETag. */
  file: string;
  size: number;
}

export interface LocalObject extends Body {
  key: string;
  type: string;
  modified: number;
}

/** The local buckets on disk. A body is streamed to a new file, and becomes an object by one write to the index. */
export class Objects {
  readonly #folder: string;
  readonly #index: DatabaseSync;

  constructor(folder: string) {
    this.#folder = join(folder, 'bodies');
    mkdirSync(this.#folder, { recursive: true });
    this.#index = new DatabaseSync(join(folder, 'index.db'));
    this.#index.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      CREATE TABLE IF NOT EXISTS objects (bucket, key, file, size, type, modified, PRIMARY KEY (bucket, key))`);
    this.#discardUnfinished();
  }

  pathOf({ file }: Pick<Body, 'file'>): string {
    return join(this.#folder, file);
  }

  async receive(bytes: AsyncIterable<Uint8Array>): Promise<Body> {
    const file = randomUUID();
    const sink = createWriteStream(this.pathOf({ file }));
    try {
      await pipeline(bytes, sink);
    } catch (error) {
      this.discard({ file });
      throw error;
    }
    return { file, size: sink.bytesWritten };
  }

  discard(body: Pick<Body, 'file'>): void {
    rmSync(this.pathOf(body), { force: true });
  }

  put(bucket: string, key: string, { file, size }: Body, type: string): void {
    const replaced = this.get(bucket, key);
    this.#index
      .prepare('REPLACE INTO objects VALUES (?, ?, ?, ?, ?, ?)')
      .run(bucket, key, file, size, type, Date.now());
    if (replaced) this.discard(replaced);
  }

  get(bucket: string, key: string): LocalObject | undefined {
    return this.#select('bucket = ? AND key = ?', bucket, key)[0];
  }

  list(bucket: string, prefix: string, after = '', limit = -1): LocalObject[] {
    const range = 'bucket = ? AND key BETWEEN ? AND ? AND key > ? ORDER BY key LIMIT ?';
    return this.#select(range, bucket, prefix, `${prefix}\u{10ffff}`, after, limit);
  }

  delete(bucket: string, key: string): void {
    const deleted = this.get(bucket, key);
    this.#index.prepare('DELETE FROM objects WHERE bucket = ? AND key = ?').run(bucket, key);
    if (deleted) this.discard(deleted);
  }

  close(): void {
    this.#discardUnfinished();
    this.#index.close();
  }

  #discardUnfinished(): void {
    const kept = new Set(this.#select('TRUE').map(({ file }) => file));
    for (const file of readdirSync(this.#folder)) if (!kept.has(file)) this.discard({ file });
  }

  #select(where: string, ...values: (string | number)[]): LocalObject[] {
    return this.#index.prepare(`SELECT * FROM objects WHERE ${where}`).all(...values) as unknown as LocalObject[];
  }
}
