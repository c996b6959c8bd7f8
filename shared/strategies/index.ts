import { borrowedPart } from '../fingerprints/borrowed.ts';
import {
  resourcePopularityPart,
  resourceTagsPart,
  tagPopularityPart,
  userResourcesPart,
  userTagsPart,
} from '../model/counts.ts';
import type { Part } from '../model/model.ts';
import { cataloguePart, resourcesPart, tagsPart, textsPart, usersPart } from '../model/names.ts';
import { Problem } from '../problem.ts';
import { auto } from './auto/auto.ts';
import { AUTO_PARTS } from './auto/parts.ts';
import { CONTENT_PARTS } from './content/content.ts';
import { fingerprint } from './content/fingerprint.ts';
import { text } from './content/text.ts';
import { PAPER_PARTS, paperStrategy } from './paper/strategy.ts';
import { popular } from './popular.ts';
import type { Strategy } from './strategy.ts';

const NAMED = new Map<string, Strategy>(Object.entries({ auto, popular, text, fingerprint }));

/** Everything that a build stores, in groups that share little work and so can be built side by side. */
export const PART_GROUPS: Part<unknown>[][] = [
  [
    tagsPart,
    usersPart,
    resourcesPart,
    cataloguePart,
    textsPart,
    userTagsPart,
    userResourcesPart,
    resourceTagsPart,
    resourcePopularityPart,
    tagPopularityPart,
    ...PAPER_PARTS,
    ...AUTO_PARTS,
  ],
  [borrowedPart, ...CONTENT_PARTS],
];

export function strategyNamed(name: string, field = 'strategy'): Strategy {
  const strategy = NAMED.get(name) ?? paperStrategy(name);
  if (strategy) return strategy;
  const choices = `${[...NAMED.keys()].join(', ')}, or SOURCE:SCHEME@BASIS as in foreign:tfidf@foreign+rules`;
  throw new Problem(400, `${field}: There is no strategy ${JSON.stringify(name)}. Use ${choices}`, { field });
}
