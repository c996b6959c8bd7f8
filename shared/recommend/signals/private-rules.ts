import { pruneRows } from '../../core/sparse-matrix.ts';
import { accumulate, type SparseVector } from '../../core/sparse-vector.ts';
import { findAntecedent, mineRules, type Rules } from '../../model/association-rules.ts';
import { userResourcesArtifact, userTagsArtifact } from '../../model/counts.ts';
import type { Artifact } from '../../model/model.ts';

// A neighbour who was found through a private system would give away what they did there. So `auto` knows other people's
// private systems only as association rules and agreed tags, each of which has several people behind it.

/** From one private system's tags, and from its resources, to the target's resources. */
export interface PrivateRules {
  system: string;
  byTag: Rules;
  byResource: Rules;
}

const MAX_CONSEQUENTS = 100;

export const privateRulesArtifact: Artifact<PrivateRules[]> = {
  name: 'private-rules',
  version: 1,
  scope: 'target',
  async build(model, target) {
    const to = await model.artifact(userResourcesArtifact, target);
    const mined: PrivateRules[] = [];
    for (const system of model.systems.filter((other) => other.private)) {
      const mine = async (artifact: typeof userTagsArtifact): Promise<Rules> => {
        const rules = mineRules(system, await model.artifact(artifact, system.name), to);
        return { ...rules, together: pruneRows(rules.together, MAX_CONSEQUENTS, (people) => people) };
      };
      mined.push({
        system: system.name,
        byTag: await mine(userTagsArtifact),
        byResource: await mine(userResourcesArtifact),
      });
    }
    return mined;
  },
};

/** For each of the target's resources: the summed confidence of the rules from some items, each weighted by TF-IDF. */
export function applyRules(rules: Rules, { index, value }: SparseVector): SparseVector {
  const { together, antecedentCounts, people } = rules;
  return accumulate(together.columns, (into) => {
    for (let i = 0; i < index.length; i++) {
      const row = findAntecedent(rules, index[i]);
      const having = antecedentCounts[row];
      if (row >= 0) into.addRow(together, row, (Math.sqrt(value[i]) * Math.log(1 + people / having)) / having);
    }
  });
}
