import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../shared/core/hash.ts';
import { FEATURES } from '../../shared/recommend/ranker/extract.ts';
import { createNetwork, forward, predict, sigmoid, unstandardise } from '../../shared/recommend/ranker/network.ts';
import { loadNetwork, nameWeights } from '../../shared/recommend/ranker/ranker.ts';
import { backpropagate, fitNetwork } from '../../shared/recommend/training/fit.ts';

const range = (size) => Array.from({ length: size }, (_, i) => i);
const predictRows = (network, ...rows) => predict(network, Float32Array.from(rows.flat()));

function randomNetwork(seed, inputs = 3) {
  const [network, random] = [createNetwork(inputs, 4), seededRandom(seed)];
  network.weights.forEach((_, w) => (network.weights[w] = 2 * random() - 1));
  return network;
}

/** 300 users with 200 candidates each. `draw` gives a candidate's features and the chance that it is taken. */
function simulate(draw) {
  const random = seededRandom(7);
  return range(300).map((user) => {
    const rows = range(200).map(() => draw(random, user));
    return {
      values: Float32Array.from(rows.flatMap(([features]) => features)),
      labels: Uint8Array.from(rows, ([, chance]) => Number(random() < chance)),
    };
  });
}

describe('the network', () => {
  test('gives the log-odds worked out by hand', () => {
    // Linear: 2 − 3 + 0.5. Units: max(0, 2 + 3 − 1) = 4 and max(0, −2) = 0, weighted by 0.25 and 9.
    const weights = Float64Array.of(1, -1, 0.5, 1, 1, -1, -1, 0, 0, 0.25, 9);
    expect(predictRows({ inputs: 2, hidden: 2, weights }, [2, 3])).toEqual([0.5]);
  });

  test('has the gradient that finite differences give', async () => {
    const property = fc.property(fc.nat(), (seed) => {
      const [network, values] = [randomNetwork(seed), Float32Array.of(0, 0, 0, 0.3, -1.7, 2.1)];
      const [units, gradient] = [new Float64Array(4), new Float64Array(network.weights.length)];
      const before = forward(network, values, 1, units);
      backpropagate(network, values, 1, units, 1, gradient);
      gradient.forEach((slope, w) => {
        const weights = network.weights.with(w, network.weights[w] + 1e-7);
        expect((forward({ ...network, weights }, values, 1, units) - before) / 1e-7).toBeCloseTo(slope, 4);
      });
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test('is the same function with its standardisation folded in', () => {
    const network = randomNetwork(1);
    const [folded] = predictRows(unstandardise(network, [1, 2, 3], [2, 0.5, 4]), [3, 0, 3.25]);
    expect(folded).toBeCloseTo(predictRows(network, [4, -1, 1])[0], 10);
  });
});

describe('fitting', () => {
  test('recovers the chances of a known logistic model, from priors that are wrong', () => {
    const truth = ([a, b]) => sigmoid(-3 + 2 * a - 0.1 * b);
    const examples = simulate((random) => {
      const features = [2 * random(), 10 * random()];
      return [features, truth(features)];
    });
    const network = fitNetwork(examples, [-1, 1]);
    for (const point of [0.2, 1, 1.8].flatMap((a) => [1, 5, 9].map((b) => [a, b]))) {
      expect(Math.abs(sigmoid(predictRows(network, point)[0]) - truth(point))).toBeLessThan(0.04);
    }
  });

  test('gives each cell of an exclusive or its frequency, which no linear model can', () => {
    const chances = [0.1, 0.7, 0.6, 0.2];
    const toBits = (cell) => [cell >> 1, cell & 1];
    const examples = simulate((random) => {
      const cell = Math.floor(4 * random());
      return [toBits(cell), chances[cell]];
    });
    const fitted = predictRows(fitNetwork(examples, [0, 0]), ...range(4).map(toBits)).map(sigmoid);
    fitted.forEach((chance, cell) => expect(Math.abs(chance - chances[cell])).toBeLessThan(0.04));
  });

  test("learns the order within a user, where the users' activity levels suggest the opposite", () => {
    // Simpson's paradox: keen users see high values, and everybody prefers low ones.
    const examples = simulate((random, user) => {
      const [keen, value] = [user % 2, random()];
      return [[keen / 2 + value], sigmoid(-2.5 + 3 * keen - value)];
    });
    const [low, high] = predictRows(fitNetwork(examples, [1]), [0.5], [1]);
    expect(low).toBeGreaterThan(high);
  });

  test('gives a feature that never occurred three tenths of its prior weight', () => {
    const examples = simulate((random) => [[random(), 0], 0.3]);
    const [without, having] = predictRows(fitNetwork(examples, [1, 2.5]), [0.5, 0], [0.5, 1]);
    expect(having - without).toBeCloseTo(0.75, 10);
  });
});

describe('weights stored by name', () => {
  const network = randomNetwork(2);
  const named = (names) => Array.from(names, (name) => ({ name, version: 1 }));
  const ranker = nameWeights(network, named('abc'));
  const load = (features, available = features) => loadNetwork(ranker, { features, available });
  const expected = expect.closeTo(predictRows(network, [1, 2, 3])[0], 10);

  test('give the same score when features are reordered or added', () => {
    expect(predictRows(load(named('cab')), [3, 1, 2])).toEqual([expected]);
    expect(predictRows(load(named('axbc')), [1, 99, 2, 3])).toEqual([expected]);
  });

  test('are refused when a feature is gone, changed or unavailable', () => {
    expect(load(named('ac'))).toBeUndefined();
    expect(load([...named('ab'), { name: 'c', version: 2 }])).toBeUndefined();
    expect(load(named('abc'), named('ab'))).toBeUndefined();
  });

  test('need a name of its own for each feature', () => {
    expect(new Set(FEATURES.map(({ name }) => name)).size).toBe(FEATURES.length);
  });
});
