const ORIGINS = '(own|crowd|foreign|all)';
const NAME = new RegExp(`^${ORIGINS}:(tf|tfidf)@${ORIGINS}(?:\\+(similar|rules))?$`);

/** The user's tags in the target, everybody's there, the user's elsewhere, or the user's everywhere. */
export type Origin = 'own' | 'crowd' | 'foreign' | 'all';

/** The building blocks of section 2 of Abel et al. */
export interface Recipe {
  /** Whose tags are in the profile. */
  source: Origin;
  scheme: 'tf' | 'tfidf';
  /** Whose assignments are counted. */
  basis: Origin;
  enrichment?: 'similar' | 'rules';
}

/** Reads `SOURCE:SCHEME@BASIS[+ENRICHMENT]`. Any other name gives undefined. */
export function parseRecipe(name: string): Recipe | undefined {
  const [, source, scheme, basis, enrichment] = NAME.exec(name) ?? [];
  return source ? ({ source, scheme, basis, enrichment } as Recipe) : undefined;
}

export const BASELINE = 'crowd:tf@crowd';

/** The 16 combinations that the paper's Tables 3 and 4 draw on, the baseline first. */
export const PAPER_STRATEGIES = ['tf', 'tfidf'].flatMap((scheme) =>
  ['crowd', 'foreign'].flatMap((basis) => [
    `crowd:${scheme}@${basis}`,
    ...['', '+similar', '+rules'].map((enrichment) => `foreign:${scheme}@${basis}${enrichment}`),
  ]),
);
