import { randomBytes } from 'node:crypto';

/** A random id that needs no encoding in a path, an object key or an execution's name. */
export function randomId(): string {
  return randomBytes(10).toString('hex');
}
