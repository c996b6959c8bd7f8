import { seededRandom } from '../../core/hash.ts';
import { createNetwork, forward, type Network, sigmoid, unstandardise } from '../ranker/network.ts';

/** One user's candidates by feature, and a label of 1 for each that the user took. */
export interface LabelledCandidates {
  values: Float32Array;
  labels: Uint8Array;
}

const HIDDEN_UNITS = 12;
const BATCH = 256;
const EPOCHS = 4;
const MIN_STEPS = 200;
const [LEARNING_RATE, USER_BIAS_RATE] = [0.02, 0.1];
const [BETA_1, BETA_2] = [0.9, 0.99];
/** L2 penalties on the summed loss: towards the prior weights, and for the hidden layer towards 0. */
const [L2, HIDDEN_L2] = [100, 10];
/** The prior weights are set to rank on their own. The penalty is centred on this share of them. */
const PRIOR_SHRINKAGE = 0.3;
/** A candidate with a smaller error than this is skipped at random. */
const SMALL_ERROR = 0.1;

/**
 * Minimises the log loss with Adam (Kingma and Ba, 2015) on standardised features. A feature that is 0 in every example
 * gets its shrunken prior, and changes no other weight. The same examples give the same network.
 */
export function fitNetwork(examples: readonly LabelledCandidates[], priors: readonly number[]): Network {
  const random = seededRandom(1);
  const inputs = priors.length;
  const rows = examples.reduce((sum, { labels }) => sum + labels.length, 0);
  const { mean, scale, standardised } = standardise(examples, rows, inputs);
  const network = createNetwork(inputs, HIDDEN_UNITS);
  const { weights } = network;
  weights.set(priors.map((prior, f) => scale[f] && (PRIOR_SHRINKAGE * prior) / scale[f]));
  const centres = weights.slice();
  const penalties = weights.map((_, w) => (w < inputs ? L2 : w > inputs ? HIDDEN_L2 : 0) / rows);
  const spread = Math.sqrt(12 / scale.filter(Boolean).length);
  for (let unit = 1; unit <= HIDDEN_UNITS; unit++) {
    for (let f = 0; f <= inputs; f++) if (scale[f] !== 0) weights[unit * (inputs + 1) + f] = (random() - 0.5) * spread;
  }

  // A per-user bias absorbs activity level, so the weights learn the order within a user.
  const userBias = examples.map(({ labels }) => {
    const taken = labels.reduce((sum, label) => sum + label, 0);
    return Math.log((1 + taken) / (1 + labels.length - taken));
  });
  const steps = Math.max(MIN_STEPS, (EPOCHS * rows) / BATCH);
  const [firstMoment, secondMoment] = [new Float64Array(weights.length), new Float64Array(weights.length)];
  for (let step = 1; step < steps; step++) {
    const gradient = sampleGradient(network, standardised, userBias, random);
    const rate = (LEARNING_RATE * (1 - step / steps) * Math.sqrt(1 - BETA_2 ** step)) / (1 - BETA_1 ** step);
    for (let w = 0; w < weights.length; w++) {
      const slope = gradient[w] / BATCH + penalties[w] * (weights[w] - centres[w]);
      firstMoment[w] = BETA_1 * firstMoment[w] + (1 - BETA_1) * slope;
      secondMoment[w] = BETA_2 * secondMoment[w] + (1 - BETA_2) * slope * slope;
      weights[w] -= (rate * firstMoment[w]) / (Math.sqrt(secondMoment[w]) + 1e-7);
    }
  }
  weights[inputs] += userBias.reduce((sum, bias) => sum + bias, 0) / examples.length;
  const fitted = unstandardise(network, mean, scale);
  priors.forEach((prior, f) => scale[f] || (fitted.weights[f] = PRIOR_SHRINKAGE * prior));
  return fitted;
}

/** The gradient of the log loss, summed over a random batch of candidates. Updates `userBias` by plain SGD. */
function sampleGradient(
  network: Network,
  examples: readonly LabelledCandidates[],
  userBias: number[],
  random: () => number,
): Float64Array {
  const [gradient, units] = [new Float64Array(network.weights.length), new Float64Array(network.hidden)];
  for (let drawn = 0; drawn < BATCH; drawn++) {
    const user = Math.floor(random() * examples.length);
    const { values, labels } = examples[user];
    const row = Math.floor(random() * labels.length);
    const error = sigmoid(userBias[user] + forward(network, values, row, units)) - labels[row];
    userBias[user] -= USER_BIAS_RATE * error;
    // Importance sampling: most errors are small. Skipping them at random and weighting up the rest adds no bias.
    if (Math.abs(error) < SMALL_ERROR * random()) continue;
    backpropagate(network, values, row, units, Math.sign(error) * Math.max(SMALL_ERROR, Math.abs(error)), gradient);
  }
  return gradient;
}

/** Adds `error` times the gradient of a row's log-odds. `units` are as `forward` left them. */
export function backpropagate(
  { inputs, hidden, weights }: Network,
  values: Float32Array,
  row: number,
  units: Float64Array,
  error: number,
  gradient: Float64Array,
): void {
  const addInputs = (at: number, factor: number): void => {
    for (let f = 0, from = row * inputs; f < inputs; f++) gradient[at + f] += factor * values[from + f];
    gradient[at + inputs] += factor;
  };
  addInputs(0, error);
  const outputs = weights.length - hidden;
  for (let unit = 0; unit < hidden; unit++) {
    if (!units[unit]) continue;
    gradient[outputs + unit] += error * units[unit];
    addInputs((1 + unit) * (inputs + 1), error * weights[outputs + unit]);
  }
}

/** Gives each feature a mean of 0 and a variance of 1. The scale of a feature that is always 0 is 0. */
function standardise(
  examples: readonly LabelledCandidates[],
  rows: number,
  inputs: number,
): { mean: Float64Array; scale: Float64Array; standardised: LabelledCandidates[] } {
  const [mean, squares] = [new Float64Array(inputs), new Float64Array(inputs)];
  for (const { values } of examples) {
    for (let at = 0; at < values.length; at += inputs) {
      for (let f = 0; f < inputs; f++) {
        mean[f] += values[at + f] / rows;
        squares[f] += values[at + f] ** 2 / rows;
      }
    }
  }
  // A feature that hardly varied in the examples must not be blown up when it does later.
  const scale = mean.map((centre, f) => squares[f] && 1 / Math.sqrt(Math.max(0.01, squares[f] - centre * centre)));
  const standardised = examples.map(({ values, labels }) => {
    const scaled = new Float32Array(values.length);
    for (let at = 0; at < values.length; at += inputs) {
      for (let f = 0; f < inputs; f++) scaled[at + f] = (values[at + f] - mean[f]) * scale[f];
    }
    return { values: scaled, labels };
  });
  return { mean, scale, standardised };
}
