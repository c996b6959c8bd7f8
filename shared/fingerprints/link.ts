import type { Knowledge } from '../knowledge/knowledge.ts';
import { casingOf, CASINGS, EITHER, forEachPhraseAt, phraseByStem, wordsIn } from '../knowledge/phrases.ts';

export interface Link {
  article: number;
  start: number;
  end: number;
  confidence: number;
}

export function linkText({ phrases }: Knowledge, text: string, isTags = false): Link[] {
  const words = wordsIn(text);
  const links: Link[] = [];
  for (let first = 0; first < words.words.length; first++) {
    let [phrase, last] = [-1, first];
    forEachPhraseAt(phrases, words, first, (found, end) => void ([phrase, last] = [found, end]));
    if (phrase < 0) phrase = phraseByStem(phrases, words.words[first]);
    if (phrase < 0) continue;
    const probability = phrases.linkProbability[phrase * CASINGS + (isTags ? EITHER : casingOf(words, first, last))];
    const { start, index, value } = phrases.senses;
    let best = start[phrase];
    for (let i = best; i < start[phrase + 1]; i++) if (value[i] > value[best]) best = i;
    const confidence = probability * value[best];
    if (confidence > 0.02)
      links.push({ article: index[best], start: words.starts[first], end: words.ends[last], confidence });
    first = last;
  }
  return links;
}
