import { rowSize } from '../core/sparse-matrix.ts';
import { type Dictionary, stringAt, type Strings } from '../core/strings.ts';
import { type Catalogue, DELETED, findFolksonomy } from '../domain/corpus.ts';
import { looksLikePostId } from '../domain/posts.ts';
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
  version: 2,
  scope: 'system',
  upgrades: {
    // Version 1 shows posts that have no resource. Until the next build, they are known by their ids.
    async 1(stored: Omit<Catalogue, 'texts'>, model, system) {
      const ids = await model.artifact(resourcesArtifact, system);
      const isPost = (item: number): boolean => !rowSize(stored.titles, item) && looksLikePostId(stringAt(ids, item));
      return { ...stored, state: stored.state.map((state, item) => (isPost(item) ? DELETED : state)) };
    },
  },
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
