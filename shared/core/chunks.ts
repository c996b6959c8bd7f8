/** Splits a list into consecutive chunks that each weigh at most `limit`. A heavier item gets a chunk of its own. */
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
