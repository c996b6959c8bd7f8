/** Turns a record of one version into one of the next. It declares the old shape itself, and leaves its argument alone. */
export type Upgrade = (old: never) => unknown;

/** A kind of stored record: a table item, an object in the bucket or a queue's message. */
export interface RecordType<T> {
  /** The version that this release writes. */
  version: number;
  /** Brings a record that was stored with `version` up to date. Throws `LaterVersion` if it cannot. */
  upgrade(record: unknown, version: number): T;
}

/** A record that a later release wrote. It is no `Problem`, so that background work is tried again and not given up. */
export class LaterVersion extends Error {
  override readonly name = 'LaterVersion';
}

/** `upgrades[0]` leads from version 1 to 2, and so on. To change a stored shape, append one. */
export function recordType<T>(name: string, upgrades: readonly Upgrade[] = []): RecordType<T> {
  const latest = upgrades.length + 1;
  return {
    version: latest,
    upgrade(record, version) {
      if (version === latest) return record as T;
      if (!Number.isInteger(version) || version < 1) throw new Error(`A stored ${name} has no valid version`);
      if (version > latest) {
        throw new LaterVersion(
          `A stored ${name} has version ${version}, and this release of Tagprint reads up to ${latest}. Deploy the later release that wrote it`,
        );
      }
      return upgrades.slice(version - 1).reduce((old, upgrade) => upgrade(old as never), record) as T;
    },
  };
}

/** An upgrade that renames fields, from each key of `names` to its value. */
export function renameFields(names: Record<string, string>): (old: object) => object {
  const renamed = new Map(Object.entries(names));
  return (old) => Object.fromEntries(Object.entries(old).map(([name, value]) => [renamed.get(name) ?? name, value]));
}
