import { findAntecedent, mineRules, type Rules } from '../../../model/association-rules.ts';
import { userTagsArtifact } from '../../../model/counts.ts';
import type { Model, Artifact } from '../../../model/model.ts';
import { isPublic, MIN_PEOPLE } from '../../../model/support.ts';
import type { Suggestions } from './enrichment.ts';
import type { CountedTags } from './personomies.ts';

/** From each system that shares people with the target. Those from the target itself enrich own and picked tags. */
export const rulesArtifact: Artifact<Rules[]> = {
  name: 'rules',
  version: 3,
  scope: 'target',
  async build(model, target) {
    const to = await model.artifact(userTagsArtifact, target);
    const mined = await Promise.all(
      model.systems.map(async (system) => mineRules(system, await model.artifact(userTagsArtifact, system.name), to)),
    );
    return mined.filter(({ people }) => people > 0);
  },
};

/** How many people must have both tags of a rule. A system may have turned private since its rules were mined. */
function peopleNeeded(model: Model, { system, least, people }: Rules, support: number): number {
  // 0.1 × 30 is a little over 3 in floating point.
  return Math.max(least, isPublic(model.systems, system) ? 1 : MIN_PEOPLE, Math.ceil(support * people - 1e-9));
}

export async function countRules(model: Model, from: string, target: string, support: number): Promise<number> {
  const rules = (await model.artifact(rulesArtifact, target)).find(({ system }) => system === from);
  if (!rules) return 0;
  const needed = peopleNeeded(model, rules, support);
  return rules.together.value.filter((people) => people >= needed).length;
}

/** χrules: suggests the target's tags by the confidence of the rules that have enough support. */
export async function suggestByRules(
  model: Model,
  target: string,
  personomies: readonly CountedTags[],
  support: number,
  suggestions: Suggestions,
): Promise<void> {
  const mined = await model.artifact(rulesArtifact, target);
  for (const { folksonomy, counts } of personomies) {
    const rules = mined.find(({ system }) => system === folksonomy);
    if (!rules) continue;
    const needed = peopleNeeded(model, rules, support);
    const { start, index, value } = rules.together;
    for (const from of counts.keys()) {
      const row = findAntecedent(rules, from);
      if (row < 0 || rules.antecedentCounts[row] < needed) continue;
      for (let i = start[row]; i < start[row + 1]; i++) {
        if (value[i] >= needed) suggestions.add(index[i], from, value[i] / rules.antecedentCounts[row]);
      }
    }
  }
}
