import * as z from 'zod';
import { parse } from '../../api/parse.ts';
import { fingerprintOf } from '../../fingerprints/fingerprint.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { Part } from '../../model/model.ts';
import type { Reason, Strategy } from '../strategy.ts';
import { cluster, type Clustered, forEachNear } from './clusters.ts';
import { documentAt, type Documents, documentsOf, freshDocuments } from './documents.ts';
import { type Interest, interestsOf } from './interests.ts';
import { fromFresh, outletsOf, placeOf } from './segments.ts';
import { dot, FINE, scaleTo, vectorAt, vectorsOf } from './vectors.ts';

/** Each resource's fingerprint, scaled to length 1. */
export const fingerprintsPart: Part<Clustered> = {
  name: 'fingerprints',
  scope: 'target',
  build: async (source, system) => fingerprintsOf(await documentsOf(source, system), await source.knowledge()),
};

export const freshFingerprints = fromFresh((fresh, knowledge: Knowledge) =>
  fingerprintsOf(freshDocuments(fresh), knowledge),
);

function fingerprintsOf(documents: Documents, knowledge: Knowledge): Clustered {
  const unit = new Float64Array(knowledge.topics.length);
  return cluster(
    vectorsOf(FINE, documents.size, unit.length, (item) => {
      const document = documentAt(documents, item);
      const found = document.text || document.tags.size ? fingerprintOf(knowledge, document) : undefined;
      if (found) unit.set(found);
      return found && scaleTo(1, unit);
    }),
  );
}

/** The interests' fingerprints as one, of length 1, or zeros when no entity is found. */
export function fingerprintFor(knowledge: Knowledge, interests: readonly Interest[]): Float64Array {
  const sum = new Float64Array(knowledge.topics.length);
  for (const interest of interests) {
    fingerprintOf(knowledge, interest)?.forEach((share, topic) => (sum[topic] += interest.weight * share));
  }
  return scaleTo(1, sum);
}

/** The topic that adds most to the product of two vectors, among those that both have, if it adds over `least`. */
export function topicReasons(topics: readonly string[], a: Float64Array, b: Float64Array, least = 0): Reason[] {
  const products = topics.map((_, topic) => Math.max(a[topic], 0) * b[topic]);
  const most = Math.max(...products);
  const subject = topics[products.indexOf(most)];
  return most > least ? [{ kind: 'topic', text: `is also about ${subject}`, subject }] : [];
}

const request = z.object({ options: z.strictObject({}) });

/** Section 7.2 of Kawase et al.: the cosine of fingerprints. */
export const fingerprint: Strategy = async (model, query, shortlist) => {
  parse(request, query);
  const [interests, knowledge, stored] = await Promise.all([
    interestsOf(model, query),
    model.knowledge(),
    model.part(fingerprintsPart, query.system),
  ]);
  const wanted = fingerprintFor(knowledge, interests);
  if (!wanted.some(Boolean)) return () => [];
  const segments = [stored, freshFingerprints(query.fresh, knowledge)];
  outletsOf(shortlist, query.fresh).forEach((outlet, i) =>
    forEachNear(segments[i], wanted, outlet, (item) => outlet.offer(item, Math.min(dot(wanted, segments[i], item), 1))),
  );
  return (entry) => {
    const [segment, item] = placeOf(entry, query.fresh);
    return topicReasons(knowledge.topics, wanted, vectorAt(segments[segment], item));
  };
};
