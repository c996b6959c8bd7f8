// Checks the structure of the working directory against import-rules.ts, and prints each violation.
import { globSync } from 'node:fs';
import { dirname } from 'node:path/posix';
import { cruise, type ICruiseResult, type IModule, type IViolation } from 'dependency-cruiser';
import { FOLDERS, LAYERS, RULES } from './import-rules.ts';

function describeViolation({ rule, from, to, cycle, via }: IViolation): string {
  const path = (cycle ?? via)?.map(({ name }) => name) ?? [to];
  return `${rule.name}: ${[from, ...path].join(' → ')}`;
}

/**
 * Finds cycles among the directories of shared/ by depth-first search, and lists an import for each step. It is not one
 * of the rules because dependency-cruiser counts a subfolder as part of its parent, and so misses a cycle between them.
 */
function findFolderCycles(modules: IModule[]): string[] {
  const graph = new Map<string, Map<string, string>>();
  for (const { source, dependencies } of modules.filter((module) => module.source.startsWith('shared/'))) {
    const edges = graph.get(dirname(source)) ?? new Map<string, string>();
    // A cycle through two layers already breaks their order.
    const layer = `shared/${source.split('/')[1]}/`;
    for (const { resolved } of dependencies) {
      if (resolved.startsWith(layer)) edges.set(dirname(resolved), `${source} → ${resolved}`);
    }
    edges.delete(dirname(source));
    graph.set(dirname(source), edges);
  }

  const cycles: string[] = [];
  const visited = new Set<string>();
  function visit(folder: string, ancestors: string[], imports: string[]): void {
    if (ancestors.includes(folder)) cycles.push(imports.slice(ancestors.indexOf(folder)).join(', '));
    if (visited.has(folder)) return;
    visited.add(folder);
    for (const [next, example] of graph.get(folder) ?? []) visit(next, [...ancestors, folder], [...imports, example]);
  }
  for (const folder of graph.keys()) visit(folder, [], []);
  return cycles;
}

const { output } = await cruise(Object.keys(FOLDERS), {
  validate: true,
  ruleSet: { forbidden: RULES },
  parser: 'tsc',
  doNotFollow: { path: 'node_modules' },
  enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default', 'types'] },
});
const { modules, summary } = output as ICruiseResult;
const strays = globSync('*', { cwd: 'shared' }).filter((name) => !LAYERS.includes(name));
const violations = [
  ...strays.map((name) => `only-layers-in-shared: shared/${name}`),
  ...summary.violations.map(describeViolation),
  ...findFolderCycles(modules).map((cycle) => `no-folder-cycle: ${cycle}`),
];
for (const violation of violations) console.error(violation);
if (violations.length) process.exitCode = 1;
