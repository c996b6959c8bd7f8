import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { FOLDERS } from '../../.ci/import-rules.ts';
import { ROOT } from '../../infra/folders.ts';

const VALID_TREE = {
  ...Object.fromEntries(Object.keys(FOLDERS).map((folder) => [`${folder}/core/base.ts`, ''])),
  'node_modules/zod/index.js': '',
  'node_modules/other/index.js': '',
  'node_modules/@aws-sdk/client-s3/index.js': '',
  'shared/contract/schema.ts': "import 'zod'; import '../core/base.ts';",
  'shared/store/aws/bucket.ts': "import '@aws-sdk/client-s3'; import '../../contract/schema.ts';",
  'infra/stack.ts': "import '@aws-sdk/client-s3';",
};

/** Runs the check on the valid tree with these files added. */
function check(files: Record<string, string>) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'tagprint-imports-'));
  for (const [path, source] of Object.entries({ ...VALID_TREE, ...files })) {
    mkdirSync(dirname(join(folder.path, path)), { recursive: true });
    writeFileSync(join(folder.path, path), source);
  }
  const { status, stderr } = spawnSync(process.execPath, [join(ROOT, '.ci/check-imports.ts')], { cwd: folder.path });
  return { status, violations: String(stderr).split('\n').filter(Boolean) };
}

test('a tree that keeps the rules passes', () => {
  expect(check({})).toEqual({ status: 0, violations: [] });
});

test.each([
  [
    'a type-only import from a later layer',
    { 'shared/core/a.ts': "import type { T } from '../contract/schema.ts';" },
    'layer-order: shared/core/a.ts → shared/contract/schema.ts',
  ],
  ['a folder that is not a layer', { 'shared/utils/a.ts': '' }, 'only-layers-in-shared: shared/utils'],
  [
    'a cycle of files through a dynamic import and an import type',
    { 'shared/model/a.ts': "await import('./b.ts');", 'shared/model/b.ts': "type T = import('./a.ts').T;" },
    'no-file-cycle: shared/model/a.ts → shared/model/b.ts → shared/model/a.ts',
  ],
  [
    'a cycle between a folder and its child, with no cycle of files',
    {
      'shared/model/a.ts': "export type { T } from './child/b.ts';",
      'shared/model/child/b.ts': "import '../c.ts';",
      'shared/model/c.ts': '',
    },
    'no-folder-cycle: shared/model/a.ts → shared/model/child/b.ts, shared/model/child/b.ts → shared/model/c.ts',
  ],
  [
    'the AWS SDK in the store but outside its aws folder',
    { 'shared/store/a.ts': "import type { S3 } from '@aws-sdk/client-s3';" },
    'aws-sdk-only-in-store-aws-and-infra: shared/store/a.ts → node_modules/@aws-sdk/client-s3/index.js',
  ],
  [
    'a package that the contract reaches through core',
    { 'shared/core/base.ts': "import 'other';" },
    'contract-reaches-only-zod: shared/contract/schema.ts → shared/core/base.ts → node_modules/other/index.js',
  ],
  [
    'an import of infra by shared',
    { 'shared/services/a.ts': "import '../../infra/stack.ts';" },
    'top-level-direction: shared/services/a.ts → infra/stack.ts',
  ],
  [
    'an import of the store by the console',
    { 'console/a.tsx': "import '../shared/store/aws/bucket.ts'; export const page = <p />;" },
    'store-only-behind-the-api: console/a.tsx → shared/store/aws/bucket.ts',
  ],
])('it fails on %s', (_, files, violation) => {
  expect(check(files)).toEqual({ status: 1, violations: [violation] });
});
