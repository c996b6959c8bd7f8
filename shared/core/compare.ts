/** Orders strings by their UTF-16 units, as `sort` does by default. */
export function compareText(a: string, b: string): number {
  return a === b ? 0 : a < b ? -1 : 1;
}
