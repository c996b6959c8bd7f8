// Each of these files exports features, and nothing else.
export * from './closeness.ts';
export * from './content.ts';
export * from './item-stats.ts';
export * from './neighbour-votes.ts';
export * from './popularity.ts';
export * from './profile-size.ts';
export * from './rule-confidence.ts';
export * from './tag-cosines.ts';
export * from './tag-overlap.ts';
export * from './tag-uses.ts';
