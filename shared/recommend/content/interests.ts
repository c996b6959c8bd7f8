import { compareText } from '../../core/compare.ts';
import { find, stringAt } from '../../core/strings.ts';
import { aggregate, listLiked, type Personomy } from '../../domain/personomy.ts';
import type { Model } from '../../model/model.ts';
import { catalogueArtifact, resourcesArtifact, textsArtifact } from '../../model/names.ts';
import { Problem } from '../../core/problem.ts';
import type { Query } from '../query/strategy.ts';
import { joinTitle } from './documents.ts';

/** One of the things that a query is for, and how much it counts. */
export interface Interest {
  text: string;
  /** With their counts. */
  tags: ReadonlyMap<string, number>;
  weight: number;
}

/** What a profile counts for beside what the request itself asks. */
const PROFILE_WEIGHT = 0.5;
const PROFILE_TAGS = 200;
/** So many of the resources that a person read in a system speak for them, each with so many characters. */
const [READ_RESOURCES, READ_LENGTH] = [40, 500];

const countOnce = (tags: readonly string[]): Map<string, number> => new Map(tags.map((tag) => [tag, 1]));

/** What the request says, and what the person's profile says. Either is left out if it is empty. */
export async function collectInterests(model: Model, query: Query): Promise<Interest[]> {
  const { kind, system, own, foreign, likedSinceBuild, picked, text, like } = query;
  if (kind !== 'resources') throw new Problem(400, `This strategy ranks resources, not ${kind}.`, { field: 'kind' });
  const personomies = [...foreign, [system, own] as const];
  const read = await Promise.all(personomies.map(([name, personomy]) => loadLikedTexts(model, name, personomy)));
  read.push(likedSinceBuild.slice(0, READ_RESOURCES).map((resource) => excerpt(resource.title, resource.text)));
  const used = [...aggregate(personomies.map(([, { tags }]) => tags))];
  used.sort(([a, m], [b, n]) => n - m || compareText(a, b));
  const asked = {
    text: joinTitle(text, like?.text ?? ''),
    tags: aggregate([countOnce(picked), like?.tags ?? countOnce([])]),
  };
  const known = {
    text: [...personomies.map(([, personomy]) => personomy.text), ...read.flat()].filter(Boolean).join('\n\n'),
    tags: new Map(used.slice(0, PROFILE_TAGS)),
  };
  return [
    { ...asked, weight: 1 },
    { ...known, weight: PROFILE_WEIGHT },
  ].filter((interest) => interest.text || interest.tags.size);
}

async function loadLikedTexts(model: Model, system: string, personomy: Personomy): Promise<string[]> {
  const liked = listLiked(personomy);
  if (!liked.length || !model.systems.some(({ name }) => name === system)) return [];
  const [resources, { titles }, texts] = await Promise.all([
    model.artifact(resourcesArtifact, system),
    model.artifact(catalogueArtifact, system),
    model.artifact(textsArtifact, system),
  ]);
  const stride = Math.ceil(liked.length / READ_RESOURCES);
  return liked
    .flatMap((id, i) => (i % stride ? [] : find(resources, id)))
    .filter((item) => item >= 0)
    .map((item) => excerpt(stringAt(titles, item), stringAt(texts, item)));
}

function excerpt(title = '', text = ''): string {
  return joinTitle(title, text).slice(0, READ_LENGTH);
}
