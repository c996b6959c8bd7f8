/**
 * Logistic regression plus one hidden layer of ReLU units, which lets one feature's effect depend on another. Its output
 * is the log-odds that a user takes an item.
 */
export interface Network {
  inputs: number;
  /** How many hidden units. An even number. */
  hidden: number;
  /** A row of weights that ends in a bias for the linear term, and one for each unit. Then the units' output weights. */
  weights: Float64Array;
}

export function createNetwork(inputs: number, hidden: number): Network {
  return { inputs, hidden, weights: new Float64Array((1 + hidden) * (inputs + 1) + hidden) };
}

export function sigmoid(logOdds: number): number {
  return 1 / (1 + Math.exp(-logOdds));
}

/** The log-odds of each row of `values`. */
export function predict(network: Network, values: Float32Array): number[] {
  const units = new Float64Array(network.hidden);
  return Array.from({ length: values.length / network.inputs }, (_, row) => forward(network, values, row, units));
}

/** One row's log-odds. Leaves the hidden units' outputs in `units`. */
export function forward(network: Network, values: Float32Array, row: number, units: Float64Array): number {
  const { inputs, hidden, weights } = network;
  const from = row * inputs;
  let logOdds = weights[inputs];
  for (let f = 0; f < inputs; f++) logOdds += weights[f] * values[from + f];
  const outputs = weights.length - hidden;
  // Two units at a time, so that neither sum waits for the other's additions.
  for (let unit = 0, a = inputs + 1; unit < hidden; unit += 2, a += 2 * (inputs + 1)) {
    const b = a + inputs + 1;
    let first = weights[a + inputs];
    let second = weights[b + inputs];
    for (let f = 0; f < inputs; f++) {
      first += weights[a + f] * values[from + f];
      second += weights[b + f] * values[from + f];
    }
    logOdds += weights[outputs + unit] * (units[unit] = Math.max(0, first));
    logOdds += weights[outputs + unit + 1] * (units[unit + 1] = Math.max(0, second));
  }
  return logOdds;
}

/** Turns a network of standardised inputs, (x − mean) × scale, into the same function of x itself. */
export function unstandardise(network: Network, mean: ArrayLike<number>, scale: ArrayLike<number>): Network {
  const { inputs, hidden } = network;
  const weights = network.weights.slice();
  for (let at = 0; at < weights.length - hidden; at += inputs + 1) {
    for (let f = 0; f < inputs; f++) weights[at + inputs] -= mean[f] * (weights[at + f] *= scale[f]);
  }
  return { inputs, hidden, weights };
}
