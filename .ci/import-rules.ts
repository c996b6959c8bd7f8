// Which code may import which, as rules for dependency-cruiser.
// Type-only and dynamic imports count, unless a rule says otherwise.
import type { DependencyType, IForbiddenRuleType } from 'dependency-cruiser';

/** The folders of shared/. Each may import only from those before it. */
export const LAYERS = [
  'core',
  'contract',
  'domain',
  'knowledge',
  'model',
  'recommend',
  'importers',
  'reporting',
  'analytics',
  'store',
  'services',
];

/** The product's top-level folders, each with the others that it may import. */
export const FOLDERS: Record<string, string[]> = {
  shared: [],
  client: ['shared'],
  functions: ['shared', 'client'],
  infra: ['shared', 'bin'],
  console: ['shared', 'client'],
  cli: ['shared', 'client', 'infra'],
};

const inAny = (folders: string[]): string => `^(${folders.join('|')})/`;
const inLayers = (layers: string[]): string => `^shared/(${layers.join('|')})/`;
const inPackage = (name: string): string => `(^|/)node_modules/${name}/`;
const AT_RUN_TIME: { dependencyTypesNot: DependencyType[] } = { dependencyTypesNot: ['type-only', 'type-import'] };

export const RULES: IForbiddenRuleType[] = [
  ...Object.entries(FOLDERS).map(([folder, allowed]) => ({
    name: 'top-level-direction',
    from: { path: inAny([folder]) },
    to: { path: '^[^/]+/', pathNot: inAny([folder, ...allowed]), dependencyTypes: ['local' as const] },
  })),
  ...LAYERS.map((layer, i) => ({
    name: 'layer-order',
    from: { path: inLayers([layer]) },
    to: { path: '^shared/', pathNot: inLayers(LAYERS.slice(0, i + 1)) },
  })),
  { name: 'no-file-cycle', from: { path: '^shared/' }, to: { circular: true } },
  {
    name: 'aws-sdk-only-in-store-aws-and-infra',
    from: { pathNot: inAny(['shared/store/aws', 'infra']) },
    to: { path: inPackage('@aws-sdk') },
  },
  {
    name: 'contract-reaches-only-zod',
    from: { path: inLayers(['contract']) },
    to: { reachable: true, pathNot: ['^shared/', inPackage('zod')] },
  },
  {
    name: 'client-runs-only-contract-and-core',
    from: { path: '^client/' },
    to: { ...AT_RUN_TIME, pathNot: ['^client/', inLayers(['core', 'contract']), inPackage('zod')] },
  },
  {
    name: 'functions-take-only-types-from-client',
    from: { path: '^functions/' },
    to: { ...AT_RUN_TIME, path: '^client/' },
  },
  {
    name: 'store-only-behind-the-api',
    from: { path: inAny(['cli', 'console']) },
    to: {
      path: inLayers(['store', 'services']),
      pathNot: '^shared/services/(jobs/jobs|metering/(money|period))[.]ts$',
    },
  },
  // An import that is not resolved would escape the rules above.
  { name: 'no-unresolved-import', from: {}, to: { couldNotResolve: true } },
];
