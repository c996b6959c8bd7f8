// Each of these files exports candidate sources, and nothing else.
export * from './content.ts';
export * from './neighbours.ts';
export * from './picked-tags.ts';
export * from './popular.ts';
export * from './tag-matches.ts';
export * from './tag-profiles.ts';
