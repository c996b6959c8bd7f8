import { fingerprintOf } from '../fingerprints/fingerprint.ts';
import type { ListedResource } from '../folksonomy/resource.ts';
import type { LiveCatalogue } from '../model/live.ts';
import { Problem } from '../problem.ts';
import { fingerprintsPart } from '../strategies/content/fingerprint.ts';
import type { Subject, Test } from './universe.ts';

/** A resource's topics are its strongest one, and those that reach this share of it. */
const NEARLY = 0.75;

const newerFingerprints = new WeakMap<ListedResource, ArrayLike<number>>();

/** Makes the test of whether a resource has a topic. */
export async function topicTest(
  { model, name, changed, added }: LiveCatalogue,
  field: string,
): Promise<(topic: string) => Test> {
  const [knowledge, { values, dimensions, places }] = await Promise.all([
    model.knowledge(),
    model.part(fingerprintsPart, name),
  ]);

  function weightsOf(subject: Subject): [weights: ArrayLike<number>, start: number] {
    const resource = typeof subject === 'string' ? added.get(subject) : changed.get(subject);
    if (!resource) return typeof subject === 'string' ? [[], 0] : [values, places[subject] * dimensions];
    if (!newerFingerprints.has(resource)) {
      const text = `${resource.title ?? ''}\n${resource.text ?? ''}`;
      const tags = new Map(resource.tags?.map((tag) => [tag, 1]));
      newerFingerprints.set(resource, fingerprintOf(knowledge, { text, tags }) ?? []);
    }
    return [newerFingerprints.get(resource)!, 0];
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
