import { borrowedArtifact } from '../../model/borrowed.ts';
import { computeFingerprint } from '../../knowledge/fingerprints/fingerprint.ts';
import { readContent, type LiveCatalogue } from '../../model/live.ts';
import { Problem } from '../../core/problem.ts';
import { fingerprintsArtifact } from '../content/fingerprint.ts';
import type { ItemRef, ItemFilter } from './item-domain.ts';

/** A resource's topics are its strongest one, and those that reach this share of it. */
const NEARLY = 0.75;

/** The fingerprints of the resources that are newer than the model. */
const newerFingerprints = new WeakMap<LiveCatalogue, Map<ItemRef, ArrayLike<number>>>();

async function fingerprintNewer(catalogue: LiveCatalogue): Promise<Map<ItemRef, ArrayLike<number>>> {
  const { model, changed, added } = catalogue;
  const fingerprints = new Map<ItemRef, ArrayLike<number>>();
  for (const [subject, resource] of [...changed, ...added]) {
    const [knowledge, borrowed] = await Promise.all([model.knowledge(), model.artifact(borrowedArtifact)]);
    fingerprints.set(
      subject,
      computeFingerprint(knowledge, await readContent(catalogue, resource), { borrowed }) ?? [],
    );
  }
  return fingerprints;
}

/** Makes the test of whether a resource has a topic. */
export async function topicTest(catalogue: LiveCatalogue, field: string): Promise<(topic: string) => ItemFilter> {
  const [knowledge, { values, dimensions, places }, newer] = await Promise.all([
    catalogue.model.knowledge(),
    catalogue.model.artifact(fingerprintsArtifact, catalogue.name),
    newerFingerprints.get(catalogue) ?? fingerprintNewer(catalogue),
  ]);
  newerFingerprints.set(catalogue, newer);

  function weightsOf(subject: ItemRef): [weights: ArrayLike<number>, start: number] {
    const weights = newer.get(subject);
    return weights || typeof subject === 'string' ? [weights ?? [], 0] : [values, places[subject] * dimensions];
  }

  return (given) => {
    const topic = knowledge.topics.findIndex((known) => known.toLowerCase() === given.toLowerCase());
    if (topic < 0) {
      throw new Problem(400, `There is no topic ${JSON.stringify(given)}. Use ${knowledge.topics.join(', ')}`, {
        field,
      });
    }
    return (subject) => {
      const [weights, start] = weightsOf(subject);
      const weight = weights[start + topic];
      for (let other = 0; other < dimensions; other++) if (weight < NEARLY * weights[start + other]) return false;
      return weight > 0;
    };
  };
}
