/**
 * The log-odds that a person takes to an item: a weighted sum of its features, plus a small hidden layer that lets one
 * feature depend on another.
 */
export interface Ranker {
  /** What is subtracted from each feature, and what it is then multiplied by. */
  mean: Float64Array;
  scale: Float64Array;
  /** A row of weights, ending in a bias, for the sum and for each hidden unit; then the units' own weights. */
  weights: Float64Array;
  hidden: number;
}

/** One person's candidates by feature, and 1 for each that they did take to. */
export interface Example {
  values: Float32Array;
  labels: Uint8Array;
}

const PRIOR_BIAS = -6;

export function priorRanker(priors: readonly number[]): Ranker {
  const mean = new Float64Array(priors.length);
  return { mean, scale: mean.map(() => 1), weights: Float64Array.of(...priors, PRIOR_BIAS), hidden: 0 };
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

/** One candidate's log-odds. Leaves the standardised features in `input` and the hidden units' outputs in `units`. */
export function forward(
  ranker: Ranker,
  values: Float32Array,
  row: number,
  input: Float64Array,
  units: Float64Array,
): number {
  const { mean, scale, weights, hidden } = ranker;
  const width = mean.length;
  let logOdds = weights[width];
  for (let f = 0; f < width; f++) logOdds += weights[f] * (input[f] = (values[row * width + f] - mean[f]) * scale[f]);
  input[width] = 1;
  const outer = weights.length - hidden;
  // Two units at a time, so that neither sum waits for the other's additions.
  for (let unit = 0, a = width + 1; unit < hidden; unit += 2, a += 2 * (width + 1)) {
    let first = 0;
    let second = 0;
    for (let f = 0, b = a + width + 1; f <= width; f++) {
      first += weights[a + f] * input[f];
      second += weights[b + f] * input[f];
    }
    logOdds += weights[outer + unit] * (units[unit] = Math.max(0, first));
    logOdds += weights[outer + unit + 1] * (units[unit + 1] = Math.max(0, second));
  }
  return logOdds;
}
