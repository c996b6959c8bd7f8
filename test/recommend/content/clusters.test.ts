import { expect, test } from 'vitest';
import { seededRandom } from '../../../shared/core/hash.ts';
import { cluster, forEachNear } from '../../../shared/recommend/content/clusters.ts';
import { dot, FINE, scaleTo, vectorAt, buildVectors } from '../../../shared/core/dense-vectors.ts';

const SIZE = 30_000;
const random = seededRandom(1);
const items = [...Array(SIZE).keys()];
const direction = () =>
  scaleTo(
    1,
    new Float64Array(6).map(() => random() - 0.5),
  );
const vectors = buildVectors(FINE, SIZE, 6, direction);
const clustered = cluster(vectors);

function visited(query, admits) {
  const found = [];
  forEachNear(clustered, query, { admits }, (item, cosine) => {
    if (cosine === dot(query, vectors, item)) found.push(item);
  });
  return found;
}

test.each([1, 2, 3])('a search visits a fraction of the items, the nearest among them (%i)', (seed) => {
  const query = vectorAt(vectors, seed);
  const found = visited(query, () => true);
  const nearest = items.toSorted((a, b) => dot(query, vectors, b) - dot(query, vectors, a)).slice(0, 10);
  expect(found.length).toBeLessThan(SIZE / 4);
  expect(found).toEqual(expect.arrayContaining(nearest));
});

test('a narrow filter gets every item that it admits, once', () => {
  const admits = (item) => item % 100 === 0;
  expect(visited(vectorAt(vectors, 1), admits).sort((a, b) => a - b)).toEqual(items.filter(admits));
});

test('equal vectors are all kept', () => {
  expect(new Set(cluster(buildVectors(FINE, SIZE, 2, () => [1, 0])).members).size).toBe(SIZE);
});
