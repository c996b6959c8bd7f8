/** What can be recommended. */
export const KINDS = ['resources', 'tags', 'users'] as const;
export type ItemKind = (typeof KINDS)[number];

/** The two ways of Kawase et al. to walk the category graph. */
export const WALKS = ['A', 'B'] as const;
export type Walk = (typeof WALKS)[number];

export const JOB_STATES = ['waiting', 'reading', 'working', 'done', 'failed'] as const;
