import { seededRandom } from '../../../core/hash.ts';
import { chanceOf, type Example, forward, type Ranker } from './ranker.ts';

/** An even number. */
const HIDDEN = 12;
const BATCH = 256;
const EPOCHS = 4;
const MIN_STEPS = 200;
const [RATE, EAGERNESS_RATE] = [0.02, 0.1];
/** The pull towards the prior weights, and on the hidden layer towards none. It gives way as examples add up. */
const [PULL, HIDDEN_PULL] = [100, 10];
/** The prior weights suit a ranking on their own. Only this much of them is worth pulling towards. */
const TRUST = 0.3;
const SLIGHT = 0.1;

/** Minimises the log loss by Adam, from the prior weights. The same examples give the same ranker. */
export function fit(examples: readonly Example[], priors: readonly number[]): Ranker {
  const random = seededRandom(1);
  const width = priors.length;
  const rows = examples.reduce((sum, { labels }) => sum + labels.length, 0);
  const { mean, scale } = standardise(examples, rows, width);
  const anchor = new Float64Array((1 + HIDDEN) * (width + 1) + HIDDEN);
  anchor.set(priors.map((prior, f) => (TRUST * prior) / scale[f]));
  const pulls = anchor.map((_, w) => (w < width ? PULL : w > width ? HIDDEN_PULL : 0) / rows);
  const isInner = (w: number): boolean => w > width && w < anchor.length - HIDDEN;
  const weights = anchor.map((weight, w) => (isInner(w) ? (random() - 0.5) * Math.sqrt(12 / width) : weight));
  const ranker = { mean, scale, weights, hidden: HIDDEN };

  // Some people take to more than others. That is granted, so that the weights need only tell their items apart.
  const eagerness = examples.map(({ labels }) => {
    const taken = labels.reduce((sum, label) => sum + label, 0);
    return Math.log((1 + taken) / (1 + labels.length - taken));
  });
  const steps = Math.max(MIN_STEPS, (EPOCHS * rows) / BATCH);
  const [velocity, energy] = [new Float64Array(weights.length), new Float64Array(weights.length)];
  for (let step = 1; step < steps; step++) {
    const gradient = gradientOf(ranker, examples, eagerness, random);
    const rate = (RATE * (1 - step / steps) * Math.sqrt(1 - 0.99 ** step)) / (1 - 0.9 ** step);
    for (let w = 0; w < weights.length; w++) {
      const slope = gradient[w] / BATCH + pulls[w] * (weights[w] - anchor[w]);
      velocity[w] = 0.9 * velocity[w] + 0.1 * slope;
      energy[w] = 0.99 * energy[w] + 0.01 * slope * slope;
      weights[w] -= (rate * velocity[w]) / (Math.sqrt(energy[w]) + 1e-7);
    }
  }
  weights[width] += eagerness.reduce((sum, own) => sum + own, 0) / examples.length;
  return ranker;
}

/** The gradient of the log loss over a random batch of candidates. */
function gradientOf(
  ranker: Ranker,
  examples: readonly Example[],
  eagerness: number[],
  random: () => number,
): Float64Array {
  const { weights, hidden } = ranker;
  const [input, units] = [new Float64Array(ranker.mean.length + 1), new Float64Array(hidden)];
  const gradient = new Float64Array(weights.length);
  const outer = weights.length - hidden;
  for (let drawn = 0; drawn < BATCH; drawn++) {
    const person = Math.floor(random() * examples.length);
    const { values, labels } = examples[person];
    const row = Math.floor(random() * labels.length);
    const miss = chanceOf(eagerness[person] + forward(ranker, values, row, input, units)) - labels[row];
    eagerness[person] -= EAGERNESS_RATE * miss;
    // Most misses are slight. Passing over them at random, and counting the rest for more, leaves the mean as it is.
    if (Math.abs(miss) < SLIGHT * random()) continue;
    const error = Math.sign(miss) * Math.max(SLIGHT, Math.abs(miss));
    for (let f = 0; f < input.length; f++) gradient[f] += error * input[f];
    for (let unit = 0; unit < hidden; unit++) {
      if (!units[unit]) continue;
      gradient[outer + unit] += error * units[unit];
      const share = error * weights[outer + unit];
      for (let f = 0, at = (1 + unit) * input.length; f < input.length; f++) gradient[at + f] += share * input[f];
    }
  }
  return gradient;
}

function standardise(examples: readonly Example[], rows: number, width: number): Pick<Ranker, 'mean' | 'scale'> {
  const [mean, squares] = [new Float64Array(width), new Float64Array(width)];
  for (const { values } of examples) {
    for (let at = 0; at < values.length; at += width) {
      for (let f = 0; f < width; f++) {
        mean[f] += values[at + f] / rows;
        squares[f] += values[at + f] ** 2 / rows;
      }
    }
  }
  // A feature that hardly varied in the examples must not be blown up when it does later.
  return { mean, scale: mean.map((centre, f) => 1 / Math.sqrt(Math.max(0.01, squares[f] - centre * centre))) };
}
