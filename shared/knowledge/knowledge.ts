import { recordType } from '../core/record-type.ts';
import type { SparseMatrix } from '../core/sparse-matrix.ts';
import type { Strings } from '../core/strings.ts';
import type { Phrases } from './phrases.ts';
import type { Graph, Reach } from './walk.ts';

/** A function keeps the whole knowledge base in memory, and three copies while it checks an upload. */
export const MAX_KNOWLEDGE_BYTES = 256 * 2 ** 20;

/** A knowledge base: plain data over typed arrays, as `pack` stores it. */
export interface Knowledge {
  /** A hash of the content. Fingerprints are comparable only under one id. */
  id: string;
  name: string;
  topics: string[];
  /** By topic: its root categories. */
  roots: number[][];
  /** The articles' titles. */
  titles: Strings;
  graph: Graph;
  /** Walk B from the topics, which nearly every fingerprint needs. */
  reach: Reach;
  phrases: Phrases;
  /** Article by article: those that it is most closely linked with, scaled to length 1. */
  neighbours: SparseMatrix;
  /** Whether articles' topic weights are by default blended with their neighbours' and damped. A taxonomy's are not. */
  isDamped: boolean;
}

export const KNOWLEDGE = recordType<Knowledge>('knowledge base');
