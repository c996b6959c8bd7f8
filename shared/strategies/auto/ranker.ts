import { seededRandom } from '../../arrays/hash.ts';

/**
 * The log-odds that a person takes to an item: a weighted sum of its features, plus a small hidden layer that lets one
 * feature depend on another.
 */
export interface Ranker {
  /** What is subtracted from each feature, and what it is then divided by. */
  mean: Float32Array;
  spread: Float32Array;
  /** A row of weights, ending in a bias, for the sum and for each hidden unit; then the units' own weights. */
  weights: Float32Array;
  hidden: number;
}

/** Candidates with their features, and 1 for each that the person did take to. */
export interface Examples {
  values: Float32Array;
  labels: Uint8Array;
}

const PRIOR_BIAS = -6;
const HIDDEN = 12;
const BATCH = 256;
const EPOCHS = 4;
const [MIN_STEPS, MAX_STEPS] = [200, 2000];
const RATE = 0.02;
/** The pull towards the prior weights, which gives way as examples add up. */
const PULL = 20;

export function priorRanker(priors: readonly number[]): Ranker {
  const mean = new Float32Array(priors.length);
  return { mean, spread: mean.map(() => 1), weights: Float32Array.of(...priors, PRIOR_BIAS), hidden: 0 };
}

/** The log-odds of each candidate. */
export function logOddsOf(ranker: Ranker, values: Float32Array): number[] {
  const width = ranker.mean.length;
  const [input, units] = [new Float64Array(width + 1), new Float64Array(ranker.hidden)];
  return Array.from({ length: values.length / width }, (_, row) => forward(ranker, values, row, input, units));
}

export function chanceOf(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** Leaves the standardised features in `input` and the hidden units' outputs in `units`. */
function forward(ranker: Ranker, values: Float32Array, row: number, input: Float64Array, units: Float64Array): number {
  const { mean, spread, weights, hidden } = ranker;
  const width = mean.length;
  for (let f = 0; f < width; f++) input[f] = (values[row * width + f] - mean[f]) / spread[f];
  input[width] = 1;
  let logOdds = 0;
  for (let unit = -1, at = 0; unit < hidden; unit++) {
    let sum = 0;
    for (let f = 0; f <= width; f++) sum += weights[at++] * input[f];
    logOdds += unit < 0 ? sum : weights[weights.length - hidden + unit] * (units[unit] = Math.max(0, sum));
  }
  return logOdds;
}

/** Logistic regression by Adam, from the prior weights. The same examples give the same ranker. */
export function fit(examples: Examples, priors: readonly number[]): Ranker {
  const { values, labels } = examples;
  const random = seededRandom(1);
  const width = priors.length;
  const { mean, spread } = momentsOf(values, width);
  const anchor = new Float32Array((1 + HIDDEN) * (width + 1) + HIDDEN);
  anchor.set(priors.map((prior, f) => prior * spread[f]));
  const isInner = (w: number): boolean => w > width && w < anchor.length - HIDDEN;
  const weights = anchor.map((weight, w) => (isInner(w) ? (random() - 0.5) * Math.sqrt(12 / width) : weight));
  weights[width] = Math.log((1 + labels.reduce((sum, label) => sum + label, 0)) / labels.length);
  const ranker = { mean, spread, weights, hidden: HIDDEN };

  const steps = Math.max(MIN_STEPS, Math.min(MAX_STEPS, (EPOCHS * labels.length) / BATCH));
  const [velocity, energy] = [new Float64Array(weights.length), new Float64Array(weights.length)];
  for (let step = 1; step < steps; step++) {
    const gradient = gradientOf(ranker, examples, random);
    const rate = (RATE * (1 - step / steps) * Math.sqrt(1 - 0.99 ** step)) / (1 - 0.9 ** step);
    for (let w = 0; w < weights.length; w++) {
      const slope = gradient[w] / BATCH + (w === width ? 0 : (PULL * (weights[w] - anchor[w])) / labels.length);
      velocity[w] = 0.9 * velocity[w] + 0.1 * slope;
      energy[w] = 0.99 * energy[w] + 0.01 * slope * slope;
      weights[w] -= (rate * velocity[w]) / (Math.sqrt(energy[w]) + 1e-7);
    }
  }
  return ranker;
}

/** The gradient of the log loss over a random batch. */
function gradientOf(ranker: Ranker, { values, labels }: Examples, random: () => number): Float64Array {
  const { weights, hidden } = ranker;
  const [input, units] = [new Float64Array(ranker.mean.length + 1), new Float64Array(hidden)];
  const gradient = new Float64Array(weights.length);
  const outer = weights.length - hidden;
  for (let drawn = 0; drawn < BATCH; drawn++) {
    const row = Math.floor(random() * labels.length);
    const error = chanceOf(forward(ranker, values, row, input, units)) - labels[row];
    for (let f = 0; f < input.length; f++) gradient[f] += error * input[f];
    for (let unit = 0; unit < hidden; unit++) {
      if (!units[unit]) continue;
      gradient[outer + unit] += error * units[unit];
      const [share, at] = [error * weights[outer + unit], (1 + unit) * input.length];
      for (let f = 0; f < input.length; f++) gradient[at + f] += share * input[f];
    }
  }
  return gradient;
}

function momentsOf(values: Float32Array, width: number): Pick<Ranker, 'mean' | 'spread'> {
  const [sums, squares] = [new Float64Array(width), new Float64Array(width)];
  for (let i = 0; i < values.length; i++) {
    sums[i % width] += values[i];
    squares[i % width] += values[i] * values[i];
  }
  const rows = values.length / width;
  const mean = Float32Array.from(sums, (sum) => sum / rows);
  // A feature that hardly varied in the examples must not be blown up when it does later.
  return { mean, spread: mean.map((centre, f) => Math.sqrt(Math.max(0.01, squares[f] / rows - centre * centre))) };
}
