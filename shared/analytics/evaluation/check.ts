import type { System } from '../../domain/activity.ts';
import { unknownSystem } from '../../domain/corpus.ts';
import { Problem } from '../../core/problem.ts';
import { strategyNamed } from '../../recommend/strategies/index.ts';
import { BASELINE, parseRecipe } from '../../recommend/strategies/paper/name.ts';
import { readOptions } from '../../recommend/strategies/paper/options.ts';
import { type EvaluateParams, optionsFor, listStrategies } from './params.ts';

/** Checks the systems, strategies and options, before any data is read. */
export function checkEvaluation(params: EvaluateParams, systems: readonly System[]): void {
  checkSystems(params, systems);
  const strategies = listStrategies(params);
  for (const name of strategies) strategyNamed(name, 'strategies');
  const fitted = strategies.find((name) => name !== 'popular' && !parseRecipe(name));
  if (fitted && params.protocol === 'leave-one-out') {
    const message = `${fitted} is fitted to the data, so one user cannot be subtracted from it. Use the protocol folds.`;
    throw new Problem(400, message, { field: 'protocol' });
  }
  readOptions(optionsFor(BASELINE, params));
}

function checkSystems({ system, from = [] }: EvaluateParams, systems: readonly System[]): void {
  const target = systems.find(({ name }) => name === system);
  if (!target) throw unknownSystem(system, systems);
  if (target.private) {
    throw new Problem(400, `${JSON.stringify(system)} is private, so it is never a target.`, { field: 'system' });
  }
  const unknown = from.find((name) => !systems.some((known) => known.name === name));
  if (unknown !== undefined) throw unknownSystem(unknown, systems, 'from');
  if (from.includes(system)) throw new Problem(400, 'from must not name the target system.', { field: 'from' });
}
