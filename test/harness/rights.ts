import { runSimulation } from '@cloud-copilot/iam-simulate';
import { parseDeletions, parseS3Request } from '../../infra/local/s3-protocol.ts';
import { ACCOUNT, parseName, REGION, resolveTemplate, synthesize } from '../../infra/local/template.ts';
import type { Call } from './proxy.ts';

/** What IAM is asked when a function makes a call. */
export interface Need {
  caller: string;
  action: string;
  resource: string;
  /** The kind of partition, for a call on the table. */
  partition?: string;
}

const S3_ACTIONS: Record<string, string> = {
  GetObject: 's3:GetObject',
  PutObject: 's3:PutObject',
  PostObject: 's3:PutObject',
  CreateMultipartUpload: 's3:PutObject',
  UploadPart: 's3:PutObject',
  CompleteMultipartUpload: 's3:PutObject',
  AbortMultipartUpload: 's3:AbortMultipartUpload',
};

function needsOf(call: Call, status: number): Need[] {
  const pairs = call.service === 's3' ? s3Needs(call, status) : jsonNeeds(call);
  return pairs.map(([action, resource, partition]) => ({ caller: call.caller, action, resource, partition }));
}

function jsonNeeds({ service, operation, body }: Call): string[][] {
  const { TableName, RequestItems = {}, QueueUrl, stateMachineArn } = JSON.parse(body.toString());
  const arn = (name: string) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${name}`;
  if (service === 'sfn') return [[`states:${operation}`, stateMachineArn]];
  if (service === 'sqs') return [[`sqs:${operation.replace(/Batch$/, '')}`, arn(parseName(QueueUrl))]];
  const table = arn(`table/${TableName ?? Object.keys(RequestItems)[0]}`);
  const keys = [...body.toString().matchAll(/":?pk":\{"S":"([^"]*)"/g)];
  const partitions = keys.length > 0 ? keys.map(([, pk]) => pk.replace(/^.*?#/, 'app#').replace(/\d+$/, '')) : [''];
  return [...new Set(partitions)].map((partition) => [`dynamodb:${operation}`, table, partition]);
}

function s3Needs(call: Call, status: number): string[][] {
  const { bucket, key } = parseS3Request(call);
  // Rights go by the first folder, so one key stands for all of its objects.
  const object = (name: string) => `arn:aws:s3:::${bucket}/${name.replace(/\/.*/s, '/any')}`;
  const list = ['s3:ListBucket', `arn:aws:s3:::${bucket}`];
  if (call.operation === 'ListObjectsV2') return [list];
  if (call.operation === 'DeleteObjects') {
    // A conditional delete also reads.
    return parseDeletions(call.body.toString()).flatMap((deletion) =>
      ['s3:DeleteObject', ...(deletion.etag ? ['s3:GetObject'] : [])].map((action) => [action, object(deletion.key)]),
    );
  }
  const name = key || (/name="key"\s+(.*)/.exec(call.body.toString('latin1', 0, 4096))?.[1] ?? '');
  // Without the right to list, a missing object would have been a 403.
  return [[S3_ACTIONS[call.operation] ?? `s3:${call.operation}`, object(name)], ...(status === 404 ? [list] : [])];
}

/** The needs that the synthesized roles do not meet. */
export async function refusedOf(needs: Need[]): Promise<Need[]> {
  const deployment = resolveTemplate(await synthesize(), { api: 'http://api', sqs: 'http://sqs' });
  const refused: Need[] = [];
  for (const need of needs) {
    const { Role } = deployment
      .all('AWS::Lambda::Function')
      .find(({ Handler }) => Handler === `${need.caller}.handler`)!;
    const policies = deployment.all('AWS::IAM::Policy').filter(({ Roles }) => Roles.includes(parseName(Role)));
    const outcome = await runSimulation(
      {
        identityPolicies: policies.map(({ name, PolicyDocument }) => ({ name, policy: PolicyDocument })),
        serviceControlPolicies: [],
        resourceControlPolicies: [],
        request: {
          principal: `arn:aws:iam::${ACCOUNT}:role/${parseName(Role)}`,
          action: need.action,
          resource: { resource: need.resource, accountId: ACCOUNT },
          contextVariables: need.partition ? { 'dynamodb:LeadingKeys': [need.partition] } : {},
        },
      },
      {},
    );
    if (outcome.resultType === 'error' || outcome.overallResult !== 'Allowed') refused.push(need);
  }
  return refused;
}

/** Collects the distinct needs of the calls that it is shown. */
export function recorder() {
  const needs = new Map<string, Need>();
  return {
    record(call: Call, status: number): void {
      if (call.caller === 'local' || !call.caller) return;
      for (const need of needsOf(call, status)) needs.set(Object.values(need).join(' '), need);
    },
    lines: () => [...needs.keys()].sort(),
    refused: () => refusedOf([...needs.values()]),
  };
}
