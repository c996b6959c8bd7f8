import { borrowedArtifact } from '../../model/borrowed.ts';
import { computeFingerprint } from '../../knowledge/fingerprints/fingerprint.ts';
import { readContent, type LiveCatalogue } from '../../model/live.ts';
import { Problem } from '../../core/problem.ts';
import { fingerprintsArtifact } from '../content/fingerprints.ts';
import type { ItemRef, ItemFilter } from './item-domain.ts';

/** A resource's topics are its strongest one, and those that reach this share of it. */
const NEARLY = 0.75;

/** The fingerprints of the resources that are newer than the model. */
const newerFingerprints = new WeakMap<LiveCatalogue, Map<ItemRef, ArrayLike<number>>>();

async function fingerprintNewer(catalogue: LiveCatalogue): Promise<Map<ItemRef, ArrayLike<number>>> {
  const { model, changed, added } = catalogue;
  const fingerprints = new Map<ItemRef, ArrayLike<number>>();
  for (const [ref, resource] of [...changed, ...added]) {
    const [knowledge, borrowed] = await Promise.all([model.knowledge(), model.artifact(borrowedArtifact)]);
    fingerprints.set(ref, computeFingerprint(knowledge, await readContent(catalogue, resource), { borrowed }) ?? []);
  }
  return fingerprints;
}

/** Makes the test of whether a resource has a topic. */
export async function compileTopicTest(
  catalogue: LiveCatalogue,
  field: string,
): Promise<(topic: string) => ItemFilter> {
  const [knowledge, { values, dimensions, places }, newer] = await Promise.all([
    catalogue.model.knowledge(),
    catalogue.model.artifact(fingerprintsArtifact, catalogue.name),
    newerFingerprints.get(catalogue) ?? fingerprintNewer(catalogue),
  ]);
  newerFingerprints.set(catalogue, newer);

  function locateWeights(ref: ItemRef): [weights: ArrayLike<number>, start: number] {
    const weights = newer.get(ref);
    return weights || typeof ref === 'string' ? [weights ?? [], 0] : [values, places[ref] * dimensions];
  }

  return (given) => {
    const topic = knowledge.topics.findIndex((known) => known.toLowerCase() === given.toLowerCase());
    if (topic < 0) {
      throw new Problem(400, `There is no topic ${JSON.stringify(given)}. Use ${knowledge.topics.join(', ')}`, {
        field,
      });
    }
    return (ref) => {
      const [weights, start] = locateWeights(ref);
      const weight = weights[start + topic];
      for (let other = 0; other < dimensions; other++) if (weight < NEARLY * weights[start + other]) return false;
      return weight > 0;
    };
  };
}
