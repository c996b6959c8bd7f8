import { Problem } from '../../core/problem.ts';
import type { Strategy } from '../query/strategy.ts';
import { auto } from './auto.ts';
import { fingerprint } from './fingerprint.ts';
import { paperStrategy } from './paper/strategy.ts';
import { popular } from './popular.ts';
import { text } from './text.ts';

const NAMED = new Map<string, Strategy>(Object.entries({ auto, popular, text, fingerprint }));

export function strategyNamed(name: string, field = 'strategy'): Strategy {
  const strategy = NAMED.get(name) ?? paperStrategy(name);
  if (strategy) return strategy;
  const choices = `${[...NAMED.keys()].join(', ')}, or SOURCE:SCHEME@BASIS as in foreign:tfidf@foreign+rules`;
  throw new Problem(400, `${field}: There is no strategy ${JSON.stringify(name)}. Use ${choices}`, { field });
}
