import { addWord, CAPITAL, classifyCasing, CASINGS, classifyCasings, EITHER, gapAt, type Passage } from '../passage.ts';
import { lookUpWords, forEachPhraseAt, type Phrases } from '../phrases.ts';
import { forEachWord } from '../../core/words.ts';
import { addTagWord } from './split.ts';

/** A phrase that may name an entity, at its first mention. */
export interface Spot {
  phrase: number;
  /** The text or tag that `start` and `end` are positions in. */
  source: string;
  start: number;
  end: number;
  /** How many words come before it, and how many it has. */
  position: number;
  length: number;
  /** How often it is mentioned. */
  count: number;
  /** The highest link probability of its mentions, and that mention's casing. */
  probability: number;
  casing: number;
  /** Whether every mention is a piece of a longer name or a hyphenated word. */
  isFragment: boolean;
}

/** Spots by phrase. */
export type Spots = Map<number, Spot>;

/** Web addresses, people's handles and character references, whose words are not the writer's. */
const NOT_PROSE = /\b(?:https?:\/\/|www\.)\S+|\B@\w+|&\w+;/g;
const MIN_PROBABILITY = 0.002;
/** A longer phrase wins unless it is linked this much less often than a shorter one, as `the United States` is. */
const LONGER_SHARE = 0.15;
/** Discounts the link probability of a phrase that matches only by its stem. */
const STEM_SHARE = 0.2;
/** The least link probability of a phrase that is a whole tag, since its tagger chose it as a keyword. */
const TAG_PROBABILITY = 0.95;

const MAX_CACHED_TAGS = 50_000;
const tagCaches = new WeakMap<Phrases, Map<string, Spot[]>>();

export function spotText(phrases: Phrases, text: string, spots: Spots): void {
  const passage: Passage = { text, words: [], starts: [], ends: [] };
  forEachWord(
    text.replaceAll(NOT_PROSE, (match) => ' '.repeat(match.length)),
    (word, start, end) => {
      if (text[start - 1] === '#') addTagWord(phrases, passage, word, start, end);
      else addWord(passage, word, start, end);
    },
  );
  const casings = classifyCasings(passage);
  const joins = (i: number): boolean => {
    if (i === 0 || i === casings.length) return false;
    const gap = gapAt(passage, i);
    return gap === '-' || (gap === ' ' && casings[i - 1] === CAPITAL && casings[i] === CAPITAL);
  };
  forEachSpot(phrases, passage, casings, (spot) => {
    spot.isFragment = joins(spot.position) || joins(spot.position + spot.length);
    merge(spots, spot);
  });
}

export function spotTag(phrases: Phrases, tag: string, count: number, spots: Spots): void {
  let cache = tagCaches.get(phrases);
  if (!cache || cache.size > MAX_CACHED_TAGS) tagCaches.set(phrases, (cache = new Map()));
  let found = cache.get(tag);
  if (!found) cache.set(tag, (found = findTagSpots(phrases, tag)));
  for (const spot of found) merge(spots, { ...spot, count });
}

function findTagSpots(phrases: Phrases, tag: string): Spot[] {
  const passage: Passage = { text: tag, words: [], starts: [], ends: [] };
  forEachWord(tag, (word, start, end) => addTagWord(phrases, passage, word, start, end));
  const spots: Spot[] = [];
  forEachSpot(phrases, passage, new Uint8Array(passage.words.length).fill(EITHER), (spot) => {
    if (spot.length === passage.words.length) spot.probability = Math.max(spot.probability, TAG_PROBABILITY);
    spot.position = 0;
    spots.push(spot);
  });
  return spots;
}

function merge(spots: Spots, spot: Spot): void {
  const first = spots.get(spot.phrase);
  if (!first) return void spots.set(spot.phrase, spot);
  first.count += spot.count;
  first.isFragment &&= spot.isFragment;
  if (spot.probability > first.probability) [first.probability, first.casing] = [spot.probability, spot.casing];
}

/** Visits the longest match at each word, from left to right and without overlaps. */
function forEachSpot(phrases: Phrases, passage: Passage, casings: Uint8Array, visit: (spot: Spot) => void): void {
  const { text: source, starts, ends } = passage;
  const tokens = lookUpWords(phrases, passage);
  let [phrase, last, probability, casing] = [-1, 0, 0, 0];
  function consider(found: number, from: number, to: number): void {
    const written = classifyCasing(casings, from, to);
    const likelihood = phrases.linkProbability[found * CASINGS + written];
    if (likelihood < LONGER_SHARE * probability) return;
    phrase = found;
    last = to;
    probability = likelihood;
    casing = written;
  }
  for (let first = 0; first < tokens.length; first++) {
    phrase = -1;
    probability = 0;
    forEachPhraseAt(phrases, passage, tokens, first, consider);
    const { word, stemMatch } = tokens[first];
    if (phrase < 0 && stemMatch >= 0 && (word < 0 || phrases.linkProbability[word * CASINGS])) {
      consider(stemMatch, first, first);
      probability *= STEM_SHARE;
    }
    if (probability < MIN_PROBABILITY) continue;
    const [start, end, length] = [starts[first], ends[last], last - first + 1];
    visit({ phrase, source, start, end, position: first, length, count: 1, probability, casing, isFragment: false });
    first = last;
  }
}
