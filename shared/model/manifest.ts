import { isDeepStrictEqual } from 'node:util';

type Versions = Record<string, number>;

/** What a model was built with: the version of each artifact, and of each of `auto`'s features, by name. */
export interface Manifest {
  artifacts: Versions;
  features: Versions;
}

type Versioned = readonly { name: string; version: number }[];

export function createManifest(artifacts: Versioned, features: Versioned): Manifest {
  const listVersions = (entries: Versioned): Versions =>
    Object.fromEntries(entries.map(({ name, version }) => [name, version]));
  return { artifacts: listVersions(artifacts), features: listVersions(features) };
}

export function isSameManifest(a: Manifest, b: Manifest): boolean {
  return isDeepStrictEqual(a, b);
}

/** What two manifests agree on. */
export function intersectManifests(a: Manifest, b: Manifest): Manifest {
  const intersect = (part: keyof Manifest): Versions =>
    Object.fromEntries(Object.entries(a[part]).filter(([name, version]) => b[part][name] === version));
  return { artifacts: intersect('artifacts'), features: intersect('features') };
}

/** For a model of format 1, which has no manifest: those of its artifacts that can still be read. */
export const FORMAT_1_MANIFEST = createManifest(
  [
    'tags',
    'users',
    'resources',
    'catalogue',
    'texts',
    'user-tags',
    'user-resources',
    'resource-tags',
    'resource-popularity',
    'tag-popularity',
    'tag-counts',
    'resource-postings',
    'spellings',
    'borrowed-entities',
    'fingerprints',
    'subjects',
    'auto-rankers-resources',
    'auto-rankers-tags',
  ].map((name) => ({ name, version: 1 })),
  [],
);
