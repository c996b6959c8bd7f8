import type { System } from '../domain/activity.ts';
import type { Corpus } from '../domain/corpus.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';

/**
 * A piece of a model. A build stores each artifact as an object of its own, and a request loads only those that it uses.
 * `T` must be data that `pack` can store, and is never changed by its readers.
 */
export interface Artifact<T> {
  name: string;
  /** There is one for the whole app, one for each system, or one for each system that is not private. */
  scope: 'app' | 'system' | 'target';
  build(source: LazyModel, system: string): T | Promise<T>;
}

/** What strategies read: a stored snapshot when serving, and a `Source` in jobs. */
export interface Model {
  systems: readonly System[];
  artifact<T>(artifact: Artifact<T>, system?: string): Promise<T>;
  /** The knowledge base that the model's fingerprints come from. */
  knowledge(): Promise<Knowledge>;
}

/** A model that builds each artifact from a corpus when it is first needed. */
export interface LazyModel extends Model {
  corpus: Corpus;
}

/** `known` are artifacts that have been built already, by `artifactKey`. */
export function createLazyModel(
  corpus: Corpus,
  knowledge: () => Promise<Knowledge>,
  known: Record<string, unknown> = {},
): LazyModel {
  const built = new Map(Object.entries(known));
  const source: LazyModel = {
    corpus,
    knowledge,
    systems: corpus.folksonomies.map((system) => ({ name: system.name, private: system.private })),
    async artifact<T>(artifact: Artifact<T>, system = ''): Promise<T> {
      const key = artifactKey(artifact, system);
      const build = async (): Promise<T> => artifact.build(source, system);
      if (!built.has(key)) built.set(key, build());
      return built.get(key) as T;
    },
  };
  return source;
}

export function artifactKey({ name, scope }: Artifact<unknown>, system: string): string {
  return scope === 'app' ? name : `${name}/${system}`;
}
