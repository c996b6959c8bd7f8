/** Consecutive runs of a list whose weights add up to at most `limit`. An item heavier than that stands alone. */
export function* chunks<T>(list: Iterable<T>, limit: number, weigh: (item: T) => number = () => 1): Generator<T[]> {
  let chunk: T[] = [];
  let total = 0;
  for (const item of list) {
    const weight = weigh(item);
    if (chunk.length && total + weight > limit) {
      yield chunk;
      [chunk, total] = [[], 0];
    }
    chunk.push(item);
    total += weight;
  }
  if (chunk.length) yield chunk;
}
