import type { System } from '../domain/activity.ts';
import type { Corpus } from '../domain/corpus.ts';
import type { Knowledge } from '../knowledge/knowledge.ts';

/**
 * A piece of a model. A build stores each artifact as an object of its own, and a request loads only those that it uses.
 * `T` must be data that `pack` can store, and is never changed by its readers.
 */
export interface Artifact<T> {
  name: string;
  /** Raised whenever the data changes in shape or meaning. Code never reads another version as its own. */
  version: number;
  /** There is one for the whole app, one for each system, or one for each system that is not private. */
  scope: 'app' | 'system' | 'target';
  /** It mixes in what people did in every public system, so a stored one is void once any of them is private or deleted. */
  poolsPublicSystems?: true;
  /** One that reads other artifacts, and not the corpus, can also be derived from a snapshot that lacks it. */
  build(model: LazyModel, system: string): T | Promise<T>;
  /** By stored version: turns that data into this version's, for an artifact that cannot be derived. */
  upgrades?: Record<number, (stored: never, model: Model, system: string) => T | Promise<T>>;
}

/** The model has no such artifact in the version that the code needs. */
export class UnavailableArtifact extends Error {
  override readonly name = 'UnavailableArtifact';
}

/** The result of some work, or undefined when it needs an artifact that is unavailable. */
export async function ifAvailable<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof UnavailableArtifact) return undefined;
    throw error;
  }
}

/** What strategies read: a stored snapshot when serving, and a `LazyModel` in jobs. */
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

/** Gives an artifact that need not be built again, or undefined. */
export type Reuse = (artifact: Artifact<unknown>, system: string) => unknown;

export function createLazyModel(corpus: Corpus, knowledge: () => Promise<Knowledge>, reuse?: Reuse): LazyModel {
  const built = new Map<string, unknown>();
  const model: LazyModel = {
    corpus,
    knowledge,
    systems: corpus.folksonomies.map((system) => ({ name: system.name, private: system.private })),
    async artifact<T>(artifact: Artifact<T>, system = ''): Promise<T> {
      const key = artifactKey(artifact, system);
      const build = async (): Promise<unknown> => reuse?.(artifact, system) ?? artifact.build(model, system);
      if (!built.has(key)) built.set(key, build());
      return built.get(key) as T;
    },
  };
  return model;
}

export function artifactKey({ name, scope }: Artifact<unknown>, system: string): string {
  return scope === 'app' ? name : `${name}/${system}`;
}
