import * as z from 'zod';
import { systemName, targetSystem } from '../../contract/fields.ts';
import { LIMITS } from '../../contract/limits.ts';
import { BASELINE, PAPER_STRATEGIES, parseRecipe } from '../../recommend/strategies/paper/name.ts';
import { paperOptions } from '../../recommend/strategies/paper/options.ts';

export const PROTOCOLS = ['folds', 'leave-one-out', 'warming'] as const;
const PROTOCOL_LABELS: Record<(typeof PROTOCOLS)[number], string> = {
  folds: 'Newcomers, in five folds',
  'leave-one-out': 'One at a time, without auto',
  warming: 'As newcomers warm up',
};

export const EVALUATED_KINDS = ['resources', 'tags'] as const;
export type EvaluatedKind = (typeof EVALUATED_KINDS)[number];

export const evaluateParams = z.strictObject({
  system: targetSystem.describe('The target, where people are made newcomers'),
  from: z
    .array(systemName)
    .min(1)
    .max(LIMITS.systemsPerApp)
    .optional()
    .describe('The foreign systems; by default all others'),
  kinds: z
    .array(z.enum(EVALUATED_KINDS))
    .min(1)
    .max(2)
    .default([...EVALUATED_KINDS])
    .describe('What to recommend'),
  strategies: z
    .array(z.string().max(100))
    .min(1)
    .max(100)
    .optional()
    .describe("By default auto, popular and the paper's. The baseline is always added"),
  protocol: z
    .enum(PROTOCOLS)
    .default('folds')
    .meta({ title: 'Protocol', description: 'How people are held out', 'x-labels': PROTOCOL_LABELS }),
  folds: z.int().min(2).max(20).default(5).describe('How many folds'),
  seed: z.int32().default(0).describe('Draws the sample, and orders resources that have no time'),
  sample: z.int().min(2).max(20_000).default(2500).describe('The most people to score'),
  options: z
    .record(z.string(), z.unknown())
    .default({})
    .describe('The strategies\' settings, such as `{"support":0.02}`. Each gets its own'),
});

export type EvaluateParams = z.infer<typeof evaluateParams>;

const DEFAULT_STRATEGIES: Record<EvaluateParams['protocol'], string[]> = {
  folds: ['popular', ...PAPER_STRATEGIES, 'auto'],
  'leave-one-out': ['popular', ...PAPER_STRATEGIES],
  warming: ['popular', 'own:tfidf@own', 'foreign:tfidf@foreign+rules', 'all:tfidf@all', 'auto'],
};

/** Without enrichment, the source `own` has only tags that the person has already used. */
const RANKS_NO_TAGS = /^(text|fingerprint|own:\w+@\w+)$/;

/** Those that rank this kind, the baseline first. Every strategy ranks resources. */
export function listStrategies({ strategies, protocol }: EvaluateParams, kind: EvaluatedKind = 'resources'): string[] {
  const named = new Set([BASELINE, ...(strategies ?? DEFAULT_STRATEGIES[protocol])]);
  return [...named].filter((name) => kind === 'resources' || !RANKS_NO_TAGS.test(name));
}

/** How many of their first resources people keep in the target: the points of the warming curve, or a cold start. */
export function listKeeps({ protocol }: EvaluateParams): number[] {
  return protocol === 'warming' ? [0, 1, 5, 20] : [0];
}

/** Only the paper's strategies and `text` take options. Where `text` is evaluated, it gets those that are not theirs. */
export function optionsFor(strategy: string, { options, strategies }: EvaluateParams): Record<string, unknown> {
  const isForText = (name: string): boolean =>
    !Object.hasOwn(paperOptions.shape, name) && !!strategies?.includes('text');
  const isOwn = (name: string): boolean => (isForText(name) ? strategy === 'text' : !!parseRecipe(strategy));
  return Object.fromEntries(Object.entries(options).filter(([name]) => isOwn(name)));
}
