const PLAIN = /^[a-z0-9]+$/;
/** The lower case of the Turkish İ is an i with a second dot, which nobody types. */
const DOTTED_I = /i\u0307+/g;

/** The form in which tags are compared. `c++`, `c#` and `.net` stay distinct; a blank tag becomes ''. */
export function normaliseTag(tag: string): string {
  if (PLAIN.test(tag)) return tag;
  return tag
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(DOTTED_I, 'i')
    .normalize('NFKC')
    .replaceAll(/\s+/g, ' ')
    .replace(/^[# ]+| $/g, '');
}

/** Today's form of a stored tag. Format 1 kept the second dot of the İ. */
export function upgradeTag(stored: string): string {
  return stored.includes('i\u0307') ? normaliseTag(stored) : stored;
}

/** The distinct tags of a list, normalised, without blanks. */
export function normaliseTags(tags: readonly string[]): string[] {
  return [...new Set(tags.map(normaliseTag))].filter(Boolean);
}
