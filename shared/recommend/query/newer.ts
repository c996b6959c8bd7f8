import { aggregate, likedIn, type Personomy, type Profile } from '../../domain/personomy.ts';
import type { LiveModel, LiveCatalogue } from '../../model/live.ts';
import { joinTitle } from '../content/documents.ts';

/** So many resources lend their words, each with so many characters. */
const [MAX_TEXTS, MAX_LENGTH] = [40, 500];

/** Strategies look up what a person liked in the model. Resources that are newer lend their tags and words here. */
export async function withNewerResources(live: LiveModel, profile: Profile): Promise<Profile> {
  const lent = new Map(profile);
  for (const [system, personomy] of profile) {
    if (live.edited.has(system)) lent.set(system, lendTo(personomy, await live.catalogue(system)));
  }
  return lent;
}

function lendTo(personomy: Personomy, { added }: LiveCatalogue): Personomy {
  const tags = personomy.untagged.flatMap((id) => added.get(id)?.tags ?? []).map((tag) => new Map([[tag, 1]]));
  const texts = likedIn(personomy)
    .flatMap((id) => added.get(id) ?? [])
    .slice(0, MAX_TEXTS)
    .map(({ title = '', text = '' }) => joinTitle(title, text).slice(0, MAX_LENGTH));
  return {
    ...personomy,
    tags: aggregate([personomy.tags, ...tags]),
    text: [personomy.text, ...texts].filter(Boolean).join('\n\n'),
  };
}
