import { buildMatrix, rowSize, type SparseMatrix } from '../core/sparse-matrix.ts';
import { type Dictionary, sizeOf } from '../core/strings.ts';
import { type Catalogue, HIDDEN } from '../domain/corpus.ts';
import { userResourcesArtifact, userTagsArtifact } from './counts.ts';
import { type Artifact, ifAvailable, type Model } from './model.ts';
import { catalogueArtifact } from './names.ts';

/** Who has which items: a row for each user, and a last one for the catalogue. */
export type Holders = Omit<SparseMatrix, 'value'>;

/** Unlike the counts, this has dislikes, and no lent tags. Only erasure reads it. */
export interface Holdings {
  /** By user: `Corpus.userKeys`. */
  userKeys?: Dictionary;
  systems: { name: string; resources: Holders; tags: Holders }[];
}

export const holdingsArtifact: Artifact<Holdings> = {
  name: 'holdings',
  version: 1,
  scope: 'app',
  build: ({ corpus }) => ({
    userKeys: corpus.userKeys,
    systems: corpus.folksonomies.map(({ name, rows, listed, catalogue }) => {
      const byUser = (index: Int32Array): ByUser => ({ start: rows.start, index });
      const inCatalogue = listed.keys().filter((item) => listed[item]);
      return {
        name,
        resources: tabulateHolders(byUser(rows.resource), inCatalogue, listed.length),
        tags: tabulateHolders(byUser(rows.tag), catalogue.tags.index, sizeOf(corpus.tags)),
      };
    }),
  }),
};

/** Items that are negative stand for none. */
interface ByUser {
  start: Uint32Array;
  index: Int32Array | Uint32Array;
}

function tabulateHolders({ start, index }: ByUser, inCatalogue: Iterable<number>, columns: number): Holders {
  const users = sizeOf({ start });
  const { value: _, ...holders } = buildMatrix(users + 1, columns, (row, into) => {
    const items = row < users ? index.subarray(start[row], start[row + 1]) : inCatalogue;
    for (const item of items) if (item >= 0) into.add(item, 1);
  });
  return holders;
}

/** Those of the model's systems. */
export async function loadHoldings(model: Model): Promise<Holdings> {
  const holdings = (await ifAvailable(() => model.artifact(holdingsArtifact))) ?? (await inferHoldings(model));
  const systems = holdings.systems.filter(({ name }) => model.systems.some((system) => system.name === name));
  return { ...holdings, systems };
}

/** For a model of format 1, whose counts lend no tags of the crowd's. It knows no dislikes, nor bare catalogue entries. */
async function inferHoldings(model: Model): Promise<Holdings> {
  const systems = model.systems.map(async ({ name }) => {
    const [resources, tags, catalogue] = await Promise.all([
      model.artifact(userResourcesArtifact, name),
      model.artifact(userTagsArtifact, name),
      model.artifact(catalogueArtifact, name),
    ]);
    const described = catalogue.state.keys().filter((item) => isDescribed(catalogue, item));
    return {
      name,
      resources: tabulateHolders(resources, described, resources.columns),
      tags: tabulateHolders(tags, catalogue.tags.index, tags.columns),
    };
  });
  return { systems: await Promise.all(systems) };
}

function isDescribed(catalogue: Omit<Catalogue, 'texts'>, item: number): boolean {
  const { titles, urls, tags, labels, score, votes, state } = catalogue;
  const hasNumber = [score, votes].some((column) => !Number.isNaN(column[item]));
  return hasNumber || state[item] === HIDDEN || [titles, urls, tags, labels].some((column) => rowSize(column, item));
}

/** By item: 1 where the catalogue or a user who is not left out has it. */
export function markHeld(holders: Holders, leftOut: ReadonlySet<number> = new Set()): Uint8Array {
  const { start, index, columns } = holders;
  const held = new Uint8Array(columns);
  for (let row = 0; row < sizeOf(holders); row++) {
    if (!leftOut.has(row)) for (let i = start[row]; i < start[row + 1]; i++) held[index[i]] = 1;
  }
  return held;
}

export function listItems({ start, index }: Holders, users: Iterable<number>): number[] {
  return [...users].flatMap((user) => [...index.subarray(start[user], start[user + 1])]);
}
