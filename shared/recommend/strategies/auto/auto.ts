import { aggregate, EMPTY_PERSONOMY } from '../../../domain/personomy.ts';
import type { Model } from '../../../model/model.ts';
import { resourcesArtifact, tagsArtifact, usersArtifact } from '../../../model/names.ts';
import { Problem } from '../../../core/problem.ts';
import { content } from '../../content/content.ts';
import type { Query, Strategy } from '../../query/strategy.ts';
import { Blend } from './blend.ts';
import { learned } from './learned.ts';
import { heldOutArtifact } from './parts.ts';
import { similarPeople } from './people.ts';
import { bareArtifact } from './stock.ts';

/** The weights of titles and texts for a resource of which nothing else is known, and for any other. */
const CONTENT = [0.25, 0.05];
/** The same beside fitted chances, as shares of the precision, which is about what a top ten's items score. */
const CONTENT_FITTED = [0.7, 0.02];

const MAX_STORED_PICKS = 10;

/** Adds up an opinion for each thing that a request gives: a user, picked tags, a resource to resemble, a text. */
export const auto: Strategy = async (model, query, shortlist) => {
  const { system, kind, own, foreign, picked, like, text } = query;
  const [option] = Object.keys(query.options);
  if (option) throw new Problem(400, `options.${option}: auto takes no options`, { field: `options.${option}` });
  const ids = await model.artifact(
    { resources: resourcesArtifact, tags: tagsArtifact, users: usersArtifact }[kind],
    system,
  );
  const blend = new Blend(model, ids, shortlist);
  const byActivity = kind === 'users' ? similarPeople : learned;
  const stored = storedPicksOf(query);
  const nobody: Query = { ...query, own: EMPTY_PERSONOMY, foreign: new Map(), picked: [], text: '', like: undefined };

  if (picked.length) await blend.add(byActivity, { ...nobody, picked });
  if (own !== EMPTY_PERSONOMY || foreign.size) await blend.add(byActivity, { ...nobody, own, foreign, picked: stored });
  if (like) await blend.add(byActivity, { ...nobody, ...fanOf(like, system), like });
  if (kind !== 'resources') {
    if (text) await blend.add(byActivity, { ...nobody, text });
  } else if (text || like) await blend.add(content, query);
  else await addContent(blend, model, query, picked.length + stored.length > 0);
  return blend.offer();
};

/** A few stated interests, with nothing else known, are the picks of a sign-up form. */
function storedPicksOf({ own, foreign }: Query): string[] {
  const personomies = [own, ...foreign.values()];
  if (personomies.some(({ tagged, untagged }) => tagged.length + untagged.length > 0)) return [];
  const stated = [...aggregate(personomies.map(({ tags }) => tags)).keys()];
  return stated.length <= MAX_STORED_PICKS ? stated : [];
}

/** Titles and texts speak for a person where tags and activity cannot yet. Their index is loaded only then. */
async function addContent(blend: Blend, model: Model, query: Query, hasPicks: boolean): Promise<void> {
  const [scores, bare] = await Promise.all([
    model.artifact(heldOutArtifact, query.system),
    model.artifact(bareArtifact, query.system),
  ]);
  const precision = scores.find(({ kind }) => kind === 'resources')?.auto;
  if (precision && !query.fresh.length && !bare.length && !blend.isShort) return;
  const [alone, beside] = precision && !hasPicks ? CONTENT_FITTED.map((share) => share * precision) : CONTENT;
  await blend.add(content, query, (item) => (item < 0 || bare[item] ? alone : beside));
}

/** Somebody whose only activity is the resource. */
function fanOf({ system, id, tags }: NonNullable<Query['like']>, target: string): Partial<Query> {
  const personomy = { ...EMPTY_PERSONOMY, tags, tagged: [id] };
  return system === target ? { own: personomy } : { foreign: new Map([[system, personomy]]) };
}
