import type { System } from '../folksonomy/activity.ts';
import type { Corpus } from '../folksonomy/corpus.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';

/**
 * A piece of a model. A build stores each part as an object of its own, and a request loads only those that it uses.
 * `T` must be data that `pack` can store, and is never changed by its readers.
 */
export interface Part<T> {
  name: string;
  /** There is one for the whole app, one for each system, or one for each system that is not private. */
  scope: 'app' | 'system' | 'target';
  build(source: Source, system: string): T | Promise<T>;
}

/** What strategies read: a stored snapshot when serving, and a `Source` in jobs. */
export interface Model {
  systems: readonly System[];
  part<T>(part: Part<T>, system?: string): Promise<T>;
  /** The knowledge base that the model's fingerprints come from. */
  knowledge(): Promise<Knowledge>;
}

/** A model that builds each part from a corpus when it is first needed. */
export interface Source extends Model {
  corpus: Corpus;
}

/** `known` are parts that have been built already, by `partKey`. */
export function sourceOf(
  corpus: Corpus,
  knowledge: () => Promise<Knowledge>,
  known: Record<string, unknown> = {},
): Source {
  const built = new Map(Object.entries(known));
  const source: Source = {
    corpus,
    knowledge,
    systems: corpus.folksonomies.map((system) => ({ name: system.name, private: system.private })),
    async part<T>(part: Part<T>, system = ''): Promise<T> {
      const key = partKey(part, system);
      const build = async (): Promise<T> => part.build(source, system);
      if (!built.has(key)) built.set(key, build());
      return built.get(key) as T;
    },
  };
  return source;
}

export function partKey({ name, scope }: Part<unknown>, system: string): string {
  return scope === 'app' ? name : `${name}/${system}`;
}
