import { borrowedArtifact } from '../../model/borrowed.ts';
import {
  resourcePopularityArtifact,
  resourceTagsArtifact,
  tagPopularityArtifact,
  userResourcesArtifact,
  userTagsArtifact,
} from '../../model/counts.ts';
import type { Artifact } from '../../model/model.ts';
import { catalogueArtifact, resourcesArtifact, tagsArtifact, textsArtifact, usersArtifact } from '../../model/names.ts';
import { Problem } from '../../core/problem.ts';
import { auto } from './auto/auto.ts';
import { AUTO_ARTIFACTS } from './auto/parts.ts';
import { CONTENT_ARTIFACTS } from '../content/content.ts';
import { fingerprint } from '../content/fingerprint.ts';
import { text } from '../content/text.ts';
import { PAPER_ARTIFACTS, paperStrategy } from './paper/strategy.ts';
import { popular } from './popular.ts';
import type { Strategy } from '../query/strategy.ts';

const NAMED = new Map<string, Strategy>(Object.entries({ auto, popular, text, fingerprint }));

/** Everything that a build stores, in groups that share little work and so can be built side by side. */
export const ARTIFACT_GROUPS: Artifact<unknown>[][] = [
  [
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
    ...PAPER_ARTIFACTS,
    ...AUTO_ARTIFACTS,
  ],
  [borrowedArtifact, ...CONTENT_ARTIFACTS],
];

export function strategyNamed(name: string, field = 'strategy'): Strategy {
  const strategy = NAMED.get(name) ?? paperStrategy(name);
  if (strategy) return strategy;
  const choices = `${[...NAMED.keys()].join(', ')}, or SOURCE:SCHEME@BASIS as in foreign:tfidf@foreign+rules`;
  throw new Problem(400, `${field}: There is no strategy ${JSON.stringify(name)}. Use ${choices}`, { field });
}
