import type { SparseMatrix } from '../core/sparse-matrix.ts';
import type { Dictionary, Strings } from '../core/strings.ts';
import { Problem } from '../core/problem.ts';
import type { System } from './activity.ts';

/** All of an app's data in columns, which is what every job reads. Dictionaries are sorted. */
export interface Corpus {
  /** See `personId`. */
  users: Dictionary;
  /** By user: the keyed hash by which an erasure names them. Only a build adds these. */
  userKeys?: Dictionary;
  /** One vocabulary for all systems, private ones included. */
  tags: Dictionary;
  folksonomies: Folksonomy[];
}

/** One system's activity and catalogue. */
export interface Folksonomy extends System {
  /** Those in the catalogue and those that anybody touched. */
  resources: Dictionary;
  /** By resource: 1 for those that the catalogue has. */
  listed: Uint8Array;
  rows: Rows;
  /** By user: `Personomy.text`. */
  userTexts: Strings;
  catalogue: Catalogue;
}

/** In `Rows.resource`: a stated interest. */
export const NO_RESOURCE = -1;
/** In `Rows.tag`: an interaction. */
export const INTERACTION = -1;
/** In `Rows.tag`: seen but not liked. */
export const DISLIKE = -2;

/** User u's activity is from `start[u]` up to `start[u + 1]`, ordered by resource and then by tag. */
export interface Rows {
  start: Uint32Array;
  resource: Int32Array;
  tag: Int32Array;
  /** Milliseconds since 1970, or 0. */
  time: Float64Array;
}

/** Columns by resource. A string that was not given is '', and a number NaN. */
export interface Catalogue {
  titles: Strings;
  texts: Strings;
  urls: Strings;
  /** Resource by tag. */
  tags: SparseMatrix;
  labelNames: Dictionary;
  /** Resource by label. */
  labels: SparseMatrix;
  score: Float64Array;
  votes: Float64Array;
  /** `SHOWN`, `HIDDEN` or `DELETED`. A post without a resource counts as deleted: its tags count, and it is in no list. */
  state: Uint8Array;
  /** The first appearance, in the catalogue or in timed activity; 0 when there is neither. */
  firstSeen: Float64Array;
}

export const [SHOWN, HIDDEN, DELETED] = [0, 1, 2];

export function findFolksonomy({ folksonomies }: Corpus, system: string): Folksonomy {
  const found = folksonomies.find(({ name }) => name === system);
  if (!found) throw unknownSystem(system, folksonomies);
  return found;
}

export function unknownSystem(system: string, known: readonly System[], field = 'system'): Problem {
  const names = known.filter((other) => !other.private).map(({ name }) => JSON.stringify(name));
  const hint = names.length ? `There is data for ${names.slice(0, 20).join(', ')}` : 'Import or post some data first';
  return new Problem(404, `There is no system named ${JSON.stringify(system)}. ${hint}.`, { field });
}
