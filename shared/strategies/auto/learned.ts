import { tagsPart } from '../../model/names.ts';
import type { Strategy } from '../strategy.ts';
import { candidatesOf } from './candidates.ts';
import { evidenceOf } from './evidence.ts';
import { featuresOf } from './features.ts';
import { neighboursOf } from './neighbours.ts';
import { rankersParts } from './parts.ts';
import { chanceOf, logOddsOf, priorRanker } from './ranker.ts';
import { groundsOf, reasonsFor } from './reasons.ts';
import { readingOf } from './signals.ts';
import { spacesOf } from './spaces.ts';

/** Ranks resources or tags by the chance that the person takes to them, as learned from the app's own activity. */
export const learned: Strategy = async (model, query, shortlist) => {
  const kind = query.kind === 'tags' ? 'tags' : 'resources';
  const [spaces, names, rankers] = await Promise.all([
    spacesOf(model, query.system),
    model.part(tagsPart),
    model.part(rankersParts[kind], query.system),
  ]);
  const evidence = await evidenceOf(model, spaces, query);
  const reading = readingOf(spaces, evidence, neighboursOf(spaces, evidence), kind);
  if (reading.signals.every(({ scores }) => !scores.index.length)) return () => [];

  const { selection } = shortlist;
  const fitted = rankers[evidence.situation];
  const newTags = kind === 'tags' ? evidence.newTags : new Map<number, string>();
  const factor = (item: number): number =>
    newTags.has(item) ? selection.factorOfNew(newTags.get(item)!) : selection.factor(item);
  const found = candidatesOf(reading, shortlist.size, { ...selection, factor });
  // Only a fitted ranker knows when popularity alone is the better bet.
  const items = [...new Set([...found, ...(fitted ? spaces[kind].commonest.filter(factor) : [])])];
  const features = featuresOf(reading, items);
  const ranker = fitted ?? priorRanker(features.priors);
  logOddsOf(ranker, features.values).forEach((logOdds, row) => {
    const name = newTags.get(items[row]);
    if (name === undefined) shortlist.offer(items[row], chanceOf(logOdds));
    else shortlist.offerNew(name, chanceOf(logOdds));
  });

  return (entry) => {
    const row = items.findIndex((item) => item === entry.item || newTags.get(item) === entry.id);
    return reasonsFor(groundsOf(ranker, features, row), entry, query, reading, names);
  };
};
