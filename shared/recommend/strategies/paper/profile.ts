import { hashText, mix } from '../../../core/hash.ts';
import type { Model } from '../../../model/model.ts';
import type { SparseVector } from '../../../core/sparse-vector.ts';
import { TopK } from '../../../core/top-k.ts';
import type { Query } from '../../query/strategy.ts';
import { tagCountsArtifact } from './counts.ts';
import { weighCrowd } from './crowd.ts';
import { type Suggestion, Suggestions } from './enrichment.ts';
import type { Recipe } from './name.ts';
import type { PaperOptions } from './options.ts';
import { type CountedTags, selectPersonomies, type Vocabulary } from './personomies.ts';
import { suggestByRules } from './rules.ts';
import { suggestSimilar } from './similar.ts';
import { crowdWeighting, weighProfile, personalWeighting, type Weighting } from './weighting.ts';

/** Similar tags are sought for this many of a profile's tags, the heaviest first. */
const MAX_COMPARED = 1000;

/** The tag-based profile of Definition 2, and where it came from. */
export interface TagProfile {
  /** Its tags are ascending. */
  weights: SparseVector;
  /** Those that its tags come from. There are none in the crowd's profile. */
  personomies: CountedTags[];
  /** What enrichment added. */
  added: Suggestion[];
}

/** Section 2.4: a source of tags, enriched and weighted. */
export async function modelUser(
  model: Model,
  query: Query,
  vocabulary: Vocabulary,
  { source, scheme, basis, enrichment }: Recipe,
  options: PaperOptions,
): Promise<TagProfile> {
  const crowd = await model.artifact(tagCountsArtifact, query.system);
  const counted = selectPersonomies(model, query, vocabulary, basis);
  const weighting = basis === 'crowd' ? crowdWeighting(crowd, scheme) : await personalWeighting(model, counted, scheme);
  const seed = hashText(query.person ?? '');
  const breakTie = (tag: number): number => mix(seed, vocabulary.hash(tag));
  const heaviest = (tags: Uint32Array, k = Infinity, weight = weighting): Uint32Array => {
    if (tags.length <= k) return tags;
    const top = new TopK(k);
    for (const tag of tags) top.offer(tag, weight(tag), breakTie(tag));
    return Uint32Array.from(top.ranked(), ({ item }) => item);
  };
  const weighTags = (tags: Uint32Array, weight: Weighting): SparseVector =>
    weighProfile(heaviest(tags, options.top, weight).sort(), weight);

  // The crowd has every tag of the target, so enrichment has none to add.
  if (source === 'crowd' && basis === 'crowd') {
    const whole = weighCrowd[scheme](crowd);
    return { weights: options.top ? weighTags(whole.index, weighting) : whole, personomies: [], added: [] };
  }
  if (source === 'crowd') {
    const inTarget = Uint32Array.from(collectTags(counted)).filter((tag) => crowd.users[tag] > 0);
    return { weights: weighTags(inTarget, weighting), personomies: counted, added: [] };
  }

  const personomies = source === basis ? counted : selectPersonomies(model, query, vocabulary, source);
  const tags = collectTags(personomies);
  const suggestions = new Suggestions(options.added, tags, breakTie);
  if (enrichment === 'rules') await suggestByRules(model, query.system, personomies, options.support, suggestions);
  if (enrichment === 'similar') {
    const compared = heaviest(Uint32Array.from(tags), MAX_COMPARED);
    await suggestSimilar(model, query.system, vocabulary, compared, suggestions);
  }
  const added = suggestions.strongest();
  const inherited = new Map(added.map(({ tag, from, strength }) => [tag, strength * weighting(from)]));
  const enriched: Weighting = basis === 'crowd' ? weighting : (tag) => inherited.get(tag) ?? weighting(tag);
  return { weights: weighTags(Uint32Array.from([...tags, ...inherited.keys()]), enriched), personomies, added };
}

function collectTags(personomies: readonly CountedTags[]): Set<number> {
  return new Set(personomies.flatMap(({ counts }) => [...counts.keys()]));
}
