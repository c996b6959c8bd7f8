import type { Dictionary, Strings } from '../core/strings.ts';
import { type Catalogue, findFolksonomy } from '../domain/corpus.ts';
import type { Artifact } from './model.ts';

export const tagsArtifact: Artifact<Dictionary> = {
  name: 'tags',
  version: 1,
  scope: 'app',
  build: ({ corpus }) => corpus.tags,
};

export const usersArtifact: Artifact<Dictionary> = {
  name: 'users',
  version: 1,
  scope: 'app',
  build: ({ corpus }) => corpus.users,
};

export const resourcesArtifact: Artifact<Dictionary> = {
  name: 'resources',
  version: 1,
  scope: 'system',
  build: ({ corpus }, system) => findFolksonomy(corpus, system).resources,
};

/** The catalogue without its texts, which are large and seldom needed. */
export const catalogueArtifact: Artifact<Omit<Catalogue, 'texts'>> = {
  name: 'catalogue',
  version: 1,
  scope: 'system',
  build({ corpus }, system) {
    const { texts: _texts, ...rest } = findFolksonomy(corpus, system).catalogue;
    return rest;
  },
};

export const textsArtifact: Artifact<Strings> = {
  name: 'texts',
  version: 1,
  scope: 'system',
  build: ({ corpus }, system) => findFolksonomy(corpus, system).catalogue.texts,
};
