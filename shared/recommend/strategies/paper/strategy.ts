import type { Resource } from '../../../domain/resource.ts';
import type { Artifact } from '../../../model/model.ts';
import { tagsArtifact } from '../../../model/names.ts';
import { Problem } from '../../../core/problem.ts';
import { listMatchedTerms, offerCosines } from '../../../core/cosine.ts';
import { norm } from '../../../core/norm.ts';
import { bisect } from '../../../core/search.ts';
import type { SparseVector } from '../../../core/sparse-vector.ts';
import type { Shortlist } from '../../query/shortlist.ts';
import { POPULAR, type Reason, type Strategy } from '../../query/strategy.ts';
import { resourcePostingsArtifact, tagCountsArtifact } from './counts.ts';
import { offerCrowdCosines } from './crowd.ts';
import { type Recipe, parseRecipe } from './name.ts';
import { readOptions } from './options.ts';
import { Vocabulary } from './personomies.ts';
import { modelUser, type TagProfile } from './profile.ts';
import { rulesArtifact } from './rules.ts';
import { spellingsArtifact } from './similar.ts';

export const PAPER_ARTIFACTS: Artifact<unknown>[] = [
  tagCountsArtifact,
  resourcePostingsArtifact,
  rulesArtifact,
  spellingsArtifact,
];

const MAX_REASONS = 3;

/** The generic recommendation algorithm of section 4.1, or undefined when the name is not one of the paper's. */
export function paperStrategy(name: string): Strategy | undefined {
  const recipe = parseRecipe(name);
  if (!recipe) return undefined;
  return async (model, query, shortlist) => {
    if (query.kind === 'users') {
      throw new Problem(400, `${name} ranks resources and tags, not users.`, { field: 'kind' });
    }
    const options = readOptions(query.options);
    const [tags, postings] = await Promise.all([
      model.artifact(tagsArtifact),
      query.kind === 'resources' ? model.artifact(resourcePostingsArtifact, query.system) : undefined,
    ]);
    const vocabulary = new Vocabulary(tags);
    const profile = await modelUser(model, query, vocabulary, recipe, options);
    const { weights } = profile;
    const isCrowd = recipe.source === 'crowd' && recipe.basis === 'crowd';
    const explain = (matches: () => number[]): Reason[] =>
      isCrowd
        ? [POPULAR]
        : matches()
            .slice(0, MAX_REASONS)
            .map((tag) => explainTag(tag, profile, vocabulary, recipe));

    if (!postings) {
      offerTags(weights, vocabulary, shortlist);
      return ({ id }) => explain(() => [vocabulary.toNumber(id)]);
    }
    (isCrowd && !options.top ? offerCrowdCosines : offerCosines)(postings, weights, shortlist);
    const fresh = offerFresh(query.fresh, weights, vocabulary, shortlist);
    return ({ id, item }) => explain(() => (item < 0 ? fresh.get(id)! : listMatchedTerms(postings, weights, item)));
  };
}

function offerTags({ index, value }: SparseVector, vocabulary: Vocabulary, shortlist: Shortlist): void {
  for (let i = 0; i < index.length; i++) {
    if (value[i] < shortlist.floor) continue;
    if (vocabulary.isNew(index[i])) shortlist.offerNew(vocabulary.toName(index[i]), value[i]);
    else shortlist.offer(index[i], value[i]);
  }
}

/** Scores the resources that are newer than the model by their catalogue tags, and returns the tags that matched. */
function offerFresh(
  fresh: readonly Resource[],
  weights: SparseVector,
  vocabulary: Vocabulary,
  shortlist: Shortlist,
): Map<string, number[]> {
  const matches = new Map<string, number[]>();
  if (!fresh.length) return matches;
  const length = norm(weights.value);
  const weigh = (tag: number): number => {
    const at = bisect(0, weights.index.length, (i) => weights.index[i] < tag);
    return weights.index[at] === tag ? weights.value[at] : 0;
  };
  for (const { id, tags = [] } of fresh) {
    const shared = tags.map((name) => vocabulary.toNumber(name)).filter(weigh);
    if (!shared.length) continue;
    shared.sort((a, b) => weigh(b) - weigh(a));
    matches.set(id, shared);
    const product = shared.reduce((sum, tag) => sum + weigh(tag), 0);
    shortlist.offerNew(id, product / length / Math.sqrt(tags.length));
  }
  return matches;
}

function explainTag(tag: number, profile: TagProfile, vocabulary: Vocabulary, { enrichment }: Recipe): Reason {
  const subject = vocabulary.toName(tag);
  const from = profile.added.find((suggestion) => suggestion.tag === tag)?.from ?? tag;
  const uses = ({ counts }: TagProfile['personomies'][number]): number => counts.get(from) ?? 0;
  const { phrase, system } = profile.personomies.reduce((most, next) => (uses(next) > uses(most) ? next : most));
  const link = enrichment === 'rules' ? 'often goes with' : 'is spelt like';
  const named = from === tag ? `"${subject}"` : `"${subject}" ${link} "${vocabulary.toName(from)}"`;
  return { kind: 'tag', text: `${named}, ${phrase}`, subject, system };
}
