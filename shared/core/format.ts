import { Problem } from './problem.ts';

/** The version of everything that is stored: table items, snapshots, job data and knowledge bases. */
export const FORMAT = 1;

export function checkFormat(found: unknown, what: string): void {
  if (found !== FORMAT) {
    throw new Problem(409, `${what} has format ${String(found)}, and this version of Tagprint reads format ${FORMAT}`);
  }
}
