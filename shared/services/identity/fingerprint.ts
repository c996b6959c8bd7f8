import { computeFingerprint, toTaggedText } from '../../knowledge/fingerprints/fingerprint.ts';
import type { Knowledge } from '../../knowledge/knowledge.ts';
import type { CachedProfile } from '../../store/people/profiles.ts';

/** The stored fingerprint if it was made with this knowledge base, or else a new one. */
export function ensureFingerprint(
  { profile, fingerprint }: CachedProfile,
  knowledge: Knowledge,
): Required<CachedProfile>['fingerprint'] {
  if (fingerprint?.knowledge === knowledge.id) return fingerprint;
  const weights = profile && computeFingerprint(knowledge, toTaggedText(profile));
  return { knowledge: knowledge.id, weights: weights && [...weights] };
}
