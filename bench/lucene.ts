import { execFileSync } from 'node:child_process';
import { globSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

/** Each side runs its queries this often, and its best round counts. */
export const ROUNDS = 4;

/** Runs a Java program of this folder on a folder of `files`, and returns the numbers on each line that it prints. */
export function runPeer(
  peer: string,
  files: Record<string, string | NodeJS.ArrayBufferView>,
  args: string[],
): number[][] {
  const jars = globSync(
    join(process.env.LUCENE_DIR ?? '/usr/share/java', 'lucene-{core,queries,analyzers-common}-8*.jar'),
  );
  if (!jars.length)
    throw new Error("Install Debian's liblucene8-java, or set LUCENE_DIR to a folder of Lucene 8.8's jars");
  const folder = mkdtempSync(join(tmpdir(), 'tagprint-peer-'));
  try {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    const command = ['-cp', jars.join(delimiter), join(import.meta.dirname, `${peer}.java`), folder, ...args];
    const lines = execFileSync('java', command, { encoding: 'utf8', maxBuffer: Infinity }).trimEnd().split('\n');
    return lines.map((line) => line.split(' ').map(Number));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
