import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** LevelDB compresses repeats, so give a text that shares no four bytes with anything else. */
export function filesHolding(folder: string, text: string): string[] {
  return readdirSync(folder, { recursive: true }).filter((name) => {
    try {
      return readFileSync(join(folder, name)).includes(text);
    } catch (error) {
      if (['EISDIR', 'ENOENT'].includes(error.code)) return false;
      throw error;
    }
  });
}
