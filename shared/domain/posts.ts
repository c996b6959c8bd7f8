import { hash } from 'node:crypto';

/** The resource that a post without one is stored under. No app knows it, so it is never offered. */
export function makePostId(text: string): string {
  return `post:${hash('sha256', text).slice(0, 16)}`;
}

/** An app's own ids may have this form too. Only the text can tell. */
export function looksLikePostId(id: string): boolean {
  return /^post:[\da-f]{16}$/.test(id);
}
