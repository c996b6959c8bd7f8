import {
  resourcePopularityArtifact,
  resourceTagsArtifact,
  tagPopularityArtifact,
  userResourcesArtifact,
  userTagsArtifact,
} from '../model/counts.ts';
import { holdingsArtifact } from '../model/holdings.ts';
import { distrustedTagsArtifact } from '../model/distrusted-tags.ts';
import { createManifest } from '../model/manifest.ts';
import type { Artifact } from '../model/model.ts';
import { catalogueArtifact, resourcesArtifact, tagsArtifact, textsArtifact, usersArtifact } from '../model/names.ts';
import { CANDIDATE_SOURCES } from './candidates/retrieve.ts';
import { CONTENT_ARTIFACTS } from './content/search.ts';
import { FEATURES } from './ranker/extract.ts';
import { INDEX_ARTIFACTS } from './signals/indexes.ts';
import { itemStatsArtifacts } from './signals/item-stats.ts';
import { PAPER_ARTIFACTS } from './strategies/paper/strategy.ts';
import { rankersArtifacts } from './training/rankers.ts';

const NAMES_AND_COUNTS = [
  tagsArtifact,
  usersArtifact,
  resourcesArtifact,
  catalogueArtifact,
  textsArtifact,
  userTagsArtifact,
  userResourcesArtifact,
  resourceTagsArtifact,
  resourcePopularityArtifact,
  tagPopularityArtifact,
  holdingsArtifact,
  distrustedTagsArtifact,
];

const needed = [...CANDIDATE_SOURCES, ...FEATURES].flatMap(({ needs = [] }) => needs);

/** What `auto` reads, besides names, counts and content. */
export const AUTO_ARTIFACTS: Artifact<unknown>[] = [
  ...INDEX_ARTIFACTS,
  ...Object.values(itemStatsArtifacts),
  ...needed.filter((artifact) => !CONTENT_ARTIFACTS.includes(artifact)),
  ...Object.values(rankersArtifacts),
];

/** Everything that a build stores, in groups that share little work and so can be built side by side. */
export const ARTIFACT_GROUPS: Artifact<unknown>[][] = [
  [...new Set([...NAMES_AND_COUNTS, ...PAPER_ARTIFACTS, ...AUTO_ARTIFACTS])],
  CONTENT_ARTIFACTS,
];

/** The manifest of a model that this code builds. */
export const MANIFEST = createManifest(ARTIFACT_GROUPS.flat(), FEATURES);
