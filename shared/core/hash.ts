/** Scrambles two 32-bit values into one (MurmurHash3's finaliser). */
export function mix(a: number, b: number): number {
  let h = a ^ Math.imul(b, 0x9e3779b1);
  h = Math.imul(h ^ (h >>> 16), 0x85ebca6b);
  h = Math.imul(h ^ (h >>> 13), 0xc2b2ae35);
  return (h ^ (h >>> 16)) >>> 0;
}

/** FNV-1a over UTF-16 units, then mixed. Stored dictionaries depend on it, so it is part of the format. */
export function hashText(text: string): number {
  let h = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) h = Math.imul(h ^ text.charCodeAt(i), 0x01000193);
  return mix(h, text.length);
}

/** A counter-based generator of pseudo-random numbers in [0, 1). */
export function seededRandom(seed: number): () => number {
  let drawn = 0;
  const start = mix(seed, 1);
  return () => mix(start, ++drawn) / 2 ** 32;
}
