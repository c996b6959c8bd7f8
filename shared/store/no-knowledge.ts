import type { Knowledge } from '../knowledge/knowledge.ts';

export const loadKnowledge = async (..._: unknown[]): Promise<Knowledge> => ({ id: 'none' }) as Knowledge;
