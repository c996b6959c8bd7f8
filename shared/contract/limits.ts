/** Lengths are in UTF-16 units. `docs/limits.md` states these. */
export const LIMITS = {
  idLength: 2048,
  /** Percent-encoded, this and a system's name leave 2,000 of API Gateway's 10,240 bytes for the rest of a request. */
  idBytes: 2300,
  systemLength: 128,
  systemsPerApp: 100,
  tagLength: 256,
  tagsPerItem: 1000,
  titleLength: 4096,
  textLength: 100_000,
  batchSize: 1000,
  listLength: 500,
  fileBytes: 2 * 2 ** 30,
  unpackedBytes: 4 * 2 ** 30,
  zipFiles: 500_000,
  rowLength: 2 ** 20,
  columns: 10_000,
  titleLines: 30,
  nesting: 64,
  ownUnpackedBytes: 2 ** 30,
  ownAssignments: 500_000,
  blankRows: 2 ** 20,
  rejectedRows: 100_000,
  rejectedListed: 100,
  /** As `measureActivity` counts. */
  personSize: 64_000_000,
} as const;

export const fitsQuery = (id: string): boolean =>
  3 * id.length <= LIMITS.idBytes || new TextEncoder().encode(id).length <= LIMITS.idBytes;
