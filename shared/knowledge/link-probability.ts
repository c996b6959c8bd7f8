import { rowColumns } from '../core/sparse-matrix.ts';
import { sizeOf } from '../core/strings.ts';
import type { Articles } from './articles.ts';
import { CAPITAL, classifyCasing, CASINGS, classifyCasings, EITHER, LOWER, tokenisePassage } from './passage.ts';
import { lookUpWords, findPhrase, forEachPhraseAt, type Lexicon } from './phrases.ts';
import type { ArticleText, Tables } from './tables.ts';

/** The prior for additive smoothing of a link probability. It has the weight of one text. */
const PRIOR = 0.5;

/** See `Phrases.linkProbability`. In a source without links it is 1 for a linkable phrase, and 0 for any other. */
export async function computeLinkProbabilities(
  tables: Tables,
  { numbers }: Articles,
  lexicon: Lexicon,
  isLinkable: (phrase: number) => boolean,
): Promise<Float32Array> {
  const size = sizeOf(lexicon.senses) * CASINGS;
  const [seen, linked] = [new Uint32Array(size), new Uint32Array(size)];
  let prior = 1;
  for await (const text of tables.texts()) {
    if (!text.mentions.length) continue;
    prior = PRIOR;
    for (const [at, isLinked] of findOccurrences(lexicon, numbers, text)) {
      seen[at]++;
      if (isLinked) linked[at]++;
    }
  }
  const given = new Map<number, number>();
  for await (const [surface, probability] of tables.phrases()) given.set(findPhrase(lexicon, surface), probability);

  const probabilities = new Float32Array(size);
  const smoothed = (at: number, towards: number): number => (linked[at] + towards) / (seen[at] + 1);
  for (let phrase = 0, at = 0; at < size; phrase++, at += CASINGS) {
    const pooled = smoothed(at + EITHER, isLinkable(phrase) ? (given.get(phrase) ?? prior) : 0);
    probabilities[at + EITHER] = pooled;
    for (const casing of [LOWER, CAPITAL]) probabilities[at + casing] = smoothed(at + casing, pooled);
  }
  return probabilities;
}

/** For each phrase in a text, under its casings there and under `EITHER`: whether the text links it anywhere. */
function findOccurrences(
  lexicon: Lexicon,
  numbers: Articles['numbers'],
  { title, text, mentions }: ArticleText,
): Map<number, boolean> {
  const passage = tokenisePassage(text);
  const casings = classifyCasings(passage);
  const inLink = new Uint8Array(text.length);
  for (const [start, end] of mentions) inLink.fill(1, start, end);
  const links = new Set(mentions.map(([start, end]) => findPhrase(lexicon, text.slice(start, end))));
  const covered = new Set([title, ...mentions.map(([, , target]) => target)].map((name) => numbers.get(name)));

  const found = new Map<number, boolean>();
  function note(phrase: number, first: number, last: number): void {
    const isLinked = links.has(phrase);
    // Editors do not link an article to itself, twice, or inside another link, so these are not negative examples.
    const isInLink = inLink[passage.starts[first]] && inLink[passage.ends[last] - 1];
    if (!isLinked && (isInLink || rowColumns(lexicon.senses, phrase).some((sense) => covered.has(sense)))) return;
    found
      .set(phrase * CASINGS + EITHER, isLinked)
      .set(phrase * CASINGS + classifyCasing(casings, first, last), isLinked);
  }
  const tokens = lookUpWords(lexicon, passage);
  for (let first = 0; first < tokens.length; first++) forEachPhraseAt(lexicon, passage, tokens, first, note);
  return found;
}
