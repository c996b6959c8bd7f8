import type { Evidence } from './evidence.ts';
import type { Neighbours } from './neighbours.ts';
import { place, search } from './space.ts';
import type { Spaces } from './spaces.ts';
import { gather, raise, strongest, times, type Vector } from './vector.ts';

export const ITEM_KINDS = ['resources', 'tags'] as const;
export type ItemKind = (typeof ITEM_KINDS)[number];

/** What a score rests on, as reasons name it. */
export const GROUNDS = ['tags', 'words', 'resources', 'interests', 'peers', 'popularity'] as const;
export type Ground = (typeof GROUNDS)[number];

/** One opinion about which items suit a person. */
export interface Signal {
  ground: Ground;
  /** Its weight where there is nothing to learn from. */
  prior: number;
  scores: Vector;
  /** The best score of an item that the person does not have. */
  peak: number;
  /** For a match with resources' tags: the tags as placed, by which any resource can be scored exactly. */
  placed?: Vector;
}

/** All that is known about which items of one kind suit a person. */
export interface Reading {
  spaces: Spaces;
  evidence: Evidence;
  neighbours: Neighbours;
  kind: ItemKind;
  /** The first is the match with the person's own tags. */
  signals: Signal[];
  /** Above the number of any resource or tag, the person's new tags included. */
  extent: number;
}

export function readingOf(spaces: Spaces, evidence: Evidence, neighbours: Neighbours, kind: ItemKind): Reading {
  const { rows } = spaces[kind];
  const seen = new Set(kind === 'resources' ? evidence.ownResources.index : []);
  const signal = (ground: Ground, prior: number, scores: Vector): Signal => {
    const [peak = 0] = strongest(scores, 1, (item) => !seen.has(item)).value;
    return { ground, prior, scores, peak };
  };
  const match = (ground: Ground, prior: number, tags: Vector): Signal => {
    if (kind === 'tags') return signal(ground, prior, tags);
    const placed = place(spaces.content, tags);
    return { ...signal(ground, prior, search(spaces.content, placed)), placed };
  };
  const votes = ({ index: people, value: weights }: Vector): Vector =>
    gather(rows.columns, (into) => {
      people.forEach((user, n) => {
        for (let i = rows.start[user], end = rows.start[user + 1]; i < end; i++) into.add(rows.index[i], weights[n]);
      });
    });
  const signals = [
    match('tags', 1.5, evidence.tags),
    match('words', 0.5, neighbours.alikeTags),
    match('interests', 0.3, neighbours.likelyTags),
    match('resources', 0.5, raise(evidence.crowdTags, 2)),
    signal('interests', 0.3, votes(raise(neighbours.byForeignTags, 2))),
    signal('interests', 1.5, votes(raise(neighbours.byForeignResources, 2))),
    signal('interests', 0.5, votes(raise(neighbours.byTags, 2))),
    signal('interests', 0.3, votes(raise(neighbours.byWords, 2))),
    signal('peers', 1.5, votes(raise(neighbours.byResources, 2))),
    signal('interests', 1, votes(neighbours.nearest)),
    // The very nearest alone, whose say is shared out over all that they have.
    signal('interests', 0.1, times(raise(neighbours.nearest, 5), rows)),
    signal('interests', 0.3, votes(neighbours.secondHop)),
  ];
  const extent = Math.max(spaces.resources.holders.length, spaces.tags.holders.length + evidence.newTags.size);
  return { spaces, evidence, neighbours, kind, signals, extent };
}
