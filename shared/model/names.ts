import type { Dictionary, Strings } from '../arrays/strings.ts';
import { type Catalogue, folksonomyOf } from '../folksonomy/corpus.ts';
import type { Part } from './model.ts';

export const tagsPart: Part<Dictionary> = { name: 'tags', scope: 'app', build: ({ corpus }) => corpus.tags };

export const usersPart: Part<Dictionary> = { name: 'users', scope: 'app', build: ({ corpus }) => corpus.users };

export const resourcesPart: Part<Dictionary> = {
  name: 'resources',
  scope: 'system',
  build: ({ corpus }, system) => folksonomyOf(corpus, system).resources,
};

/** The catalogue without its texts, which are large and seldom needed. */
export const cataloguePart: Part<Omit<Catalogue, 'texts'>> = {
  name: 'catalogue',
  scope: 'system',
  build({ corpus }, system) {
    const { texts: _texts, ...rest } = folksonomyOf(corpus, system).catalogue;
    return rest;
  },
};

export const textsPart: Part<Strings> = {
  name: 'texts',
  scope: 'system',
  build: ({ corpus }, system) => folksonomyOf(corpus, system).catalogue.texts,
};
