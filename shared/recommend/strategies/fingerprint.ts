import * as z from 'zod';
import { parse } from '../../contract/parse.ts';
import { vectorAt } from '../../core/dense-vectors.ts';
import { forEachNear } from '../content/clusters.ts';
import {
  fingerprintInterests,
  fingerprintsArtifact,
  freshFingerprints,
  loadQueryLinker,
} from '../content/fingerprints.ts';
import { collectInterests } from '../content/interests.ts';
import { explainByTopic } from '../content/reasons.ts';
import { locateItem, splitBySegment } from '../content/segments.ts';
import type { Strategy } from '../query/strategy.ts';

const request = z.object({ options: z.strictObject({}) });

/** Section 7.2 of Kawase et al.: the cosine of fingerprints. */
export const fingerprint: Strategy = async (model, query, shortlist) => {
  parse(request, query);
  const interests = await collectInterests(model, query);
  const [linker, stored] = await Promise.all([
    loadQueryLinker(model, query, interests),
    model.artifact(fingerprintsArtifact, query.system),
  ]);
  const wanted = fingerprintInterests(linker, interests);
  if (!wanted.some(Boolean)) return () => [];
  const segments = [stored, freshFingerprints(query.fresh, stored, linker)];
  splitBySegment(shortlist, query.fresh).forEach((collector, i) =>
    forEachNear(segments[i], wanted, collector, (item, cosine) => collector.offer(item, Math.min(cosine, 1))),
  );
  return (entry) => {
    const [segment, item] = locateItem(entry, query.fresh);
    return explainByTopic(linker.knowledge.topics, wanted, vectorAt(segments[segment], segments[segment].places[item]));
  };
};
