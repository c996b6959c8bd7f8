const PLAIN = /^[a-z0-9]+$/;

/** The form in which tags are compared. `c++`, `c#` and `.net` stay distinct; a blank tag becomes ''. */
export function normaliseTag(tag: string): string {
  if (PLAIN.test(tag)) return tag;
  return tag
    .normalize('NFKC')
    .toLowerCase()
    .normalize('NFKC')
    .replaceAll(/\s+/g, ' ')
    .replace(/^[# ]+| $/g, '');
}

/** The distinct tags of a list, normalised, without blanks. */
export function normaliseTags(tags: readonly string[]): string[] {
  return [...new Set(tags.map(normaliseTag))].filter(Boolean);
}
