import { globSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runCli } from '../cli.ts';
import { startAccount } from '../harness/aws-account.ts';
import { stack } from '../stack.ts';

// `tagprint deploy` against a stand-in for an AWS account, whose stage turns out to be the local stack.
// The tests run in order, as one operator's deployments.

const account = await startAccount(stack.outputs);
const home = mkdtempSync(join(tmpdir(), 'tagprint-deploy-'));
// Another project's settings, in the folder where the command is run.
writeFileSync(join(home, 'cdk.json'), JSON.stringify({ app: 'false', context: { logDays: 1 } }));

const env = {
  HOME: home,
  TMPDIR: home,
  CI: 'true',
  AWS_ENDPOINT_URL: account.url,
  AWS_ENDPOINT_URL_DYNAMODB: stack.endpoints.dynamodb,
  AWS_REGION: 'us-east-1',
  AWS_ACCESS_KEY_ID: 'none',
  AWS_SECRET_ACCESS_KEY: 'none',
  AWS_EC2_METADATA_DISABLED: 'true',
  CDK_DISABLE_CLI_TELEMETRY: 'true',
};
const deploy = (...args: string[]) => runCli(['deploy', '--stage', 'test', ...args], { cwd: home, env });
const template = () => JSON.parse(account.stacks.get('tagprint-test'));
const settings = () => JSON.parse(template().Outputs.Settings.Value);

afterAll(() => {
  account.stop();
  rmSync(home, { recursive: true });
});

test('new IAM rights are shown, and are not created without approval', async () => {
  const { code, stdout, stderr } = await deploy('--bootstrap');
  expect([code, stdout], stderr).toEqual([1, '']);
  expect(stderr).toMatch(/IAM Statement Changes.*dynamodb:PutItem.*Give --yes/s);
  expect([...account.stacks.keys()]).toEqual(['CDKToolkit']);
});

test('with --yes it uploads the functions, deploys, passes the smoke test, and prints only the URL', async () => {
  const { code, stdout, stderr } = await deploy('--yes', '-c', 'workers=5', 'logDays=7');
  expect([code, stdout, stderr.match(/✓/g)?.length], stderr).toEqual([0, `${stack.url}\n`, 5]);
  expect(settings()).toEqual({ stage: 'test', workers: '5', logDays: '7' });

  const keys = Object.values(template().Resources).flatMap(({ Properties }) => Properties?.Code?.S3Key ?? []);
  expect(keys).toHaveLength(7);
  expect([...account.objects.keys()].map((path) => path.split('/').at(-1))).toEqual(expect.arrayContaining(keys));
  expect(globSync('cdk.out*', { cwd: home })).toEqual([]);
});

test("an account's limit on memory is explained, with the setting that fits it", async () => {
  account.quotas.megabytes = 512;
  const { code, stderr } = await deploy('-c', 'logDays=');
  expect(code, stderr).toBe(1);
  expect(stderr).toMatch(/tagprint: This AWS account allows a function at most 512 MB.*-c maxMegabytes=512/);
});

test('a change that adds no rights needs no approval, and the other settings stay', async () => {
  const { code, stderr } = await deploy('-c', 'logDays=', 'maxMegabytes=512');
  expect(code, stderr).toBe(0);
  expect(settings()).toEqual({ stage: 'test', workers: '5', logDays: '', maxMegabytes: '512' });
});

test('a stored setting that is no longer valid is named', async () => {
  account.stacks.set('tagprint-test', JSON.stringify({ Outputs: { Settings: { Value: '{"workers":1}' } } }));
  expect(await deploy()).toMatchObject({ code: 1, stderr: expect.stringMatching(/not valid.*workers/s) });
});
