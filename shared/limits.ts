/** Lengths are in UTF-16 units. `docs/limits.md` states these. */
export const LIMITS = {
  idLength: 2048,
  systemLength: 128,
  systemsPerApp: 100,
  tagLength: 256,
  tagsPerItem: 1000,
  titleLength: 4096,
  textLength: 100_000,
  batchSize: 1000,
  listLength: 500,
} as const;
