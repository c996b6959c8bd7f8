import { sizeOf } from '../core/strings.ts';
import type { System } from '../domain/activity.ts';
import { type Corpus, DELETED, type Folksonomy } from '../domain/corpus.ts';
import { isActive } from '../domain/rows.ts';

export interface SystemSummary extends System {
  users: number;
  resources: number;
  assignments: number;
  interactions: number;
  distinctTags: number;
}

/** What a model was built from. */
export interface Summary {
  users: number;
  usersInSeveralSystems: number;
  systems: SystemSummary[];
}

export function summariseCorpus(corpus: Corpus): Summary {
  const users = Array.from({ length: sizeOf(corpus.users) }, (_, user) => user);
  const isInSeveral = (user: number): boolean => corpus.folksonomies.filter((f) => isActive(f, user)).length > 1;
  const summarise = (folksonomy: Folksonomy): SystemSummary => {
    const used = new Uint8Array(sizeOf(corpus.tags));
    const assigned = folksonomy.rows.tag.filter((tag) => tag >= 0);
    for (const tag of assigned) used[tag] = 1;
    for (const tag of folksonomy.catalogue.tags.index) used[tag] = 1;
    return {
      name: folksonomy.name,
      private: folksonomy.private,
      users: users.filter((user) => isActive(folksonomy, user)).length,
      resources: folksonomy.catalogue.state.filter((state) => state !== DELETED).length,
      assignments: assigned.length,
      interactions: folksonomy.rows.tag.length - assigned.length,
      distinctTags: used.filter(Boolean).length,
    };
  };
  return {
    users: users.length,
    usersInSeveralSystems: users.filter(isInSeveral).length,
    systems: corpus.folksonomies.map(summarise),
  };
}
