import { borrowedPart } from '../fingerprints/borrowed.ts';
import { fingerprintOf } from '../fingerprints/fingerprint.ts';
import { contentIn, type LiveCatalogue } from '../model/live.ts';
import { Problem } from '../problem.ts';
import { fingerprintsPart } from '../strategies/content/fingerprint.ts';
import type { Subject, Test } from './universe.ts';

/** A resource's topics are its strongest one, and those that reach this share of it. */
const NEARLY = 0.75;

/** The fingerprints of the resources that are newer than the model. */
const newerFingerprints = new WeakMap<LiveCatalogue, Map<Subject, ArrayLike<number>>>();

async function fingerprintNewer(catalogue: LiveCatalogue): Promise<Map<Subject, ArrayLike<number>>> {
  const { model, changed, added } = catalogue;
  const fingerprints = new Map<Subject, ArrayLike<number>>();
  for (const [subject, resource] of [...changed, ...added]) {
    const [knowledge, borrowed] = await Promise.all([model.knowledge(), model.part(borrowedPart)]);
    fingerprints.set(subject, fingerprintOf(knowledge, await contentIn(catalogue, resource), { borrowed }) ?? []);
  }
  return fingerprints;
}

/** Makes the test of whether a resource has a topic. */
export async function topicTest(catalogue: LiveCatalogue, field: string): Promise<(topic: string) => Test> {
  const [knowledge, { values, dimensions, places }, newer] = await Promise.all([
    catalogue.model.knowledge(),
    catalogue.model.part(fingerprintsPart, catalogue.name),
    newerFingerprints.get(catalogue) ?? fingerprintNewer(catalogue),
  ]);
  newerFingerprints.set(catalogue, newer);

  function weightsOf(subject: Subject): [weights: ArrayLike<number>, start: number] {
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
