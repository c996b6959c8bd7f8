import { readFile } from 'node:fs/promises';
import { cachedOutput } from '../cache.ts';
import type { Outputs } from '../names.ts';
import { checkImplemented, type Resources } from './resources.ts';

export const REGION = 'us-east-1';
export const ACCOUNT = '000000000000';

interface Template {
  Resources: Record<string, { Type: string; Properties?: object }>;
  Outputs: Record<string, { Value: unknown }>;
}

/** A template whose references are filled in. Each resource is named after its logical id. */
export interface Deployment {
  outputs: Outputs;
  all<Type extends keyof Resources>(type: Type): (Resources[Type] & { name: string })[];
}

export async function synthesize(maxMegabytes?: number): Promise<Template> {
  const args = maxMegabytes ? [`${maxMegabytes}`] : [];
  const { Resources, Outputs } = JSON.parse(
    await readFile(await cachedOutput('infra/local/print-template.ts', args), 'utf8'),
  );
  return { Resources, Outputs };
}

export function resolveTemplate(template: Template, urls: { api: string; sqs: string }): Deployment {
  const resolveAttributes = (id: string): Record<string, string | undefined> => {
    const name = id.toLowerCase();
    const type = template.Resources[id]?.Type;
    const arn = (service: string, prefix = ''): string => `arn:aws:${service}:${REGION}:${ACCOUNT}:${prefix}${name}`;
    const special: Record<string, object> = {
      'AWS::ApiGatewayV2::Api': { ApiEndpoint: urls.api },
      'AWS::DynamoDB::Table': { Arn: arn('dynamodb', 'table/') },
      'AWS::Lambda::Function': { Arn: arn('lambda', 'function:') },
      'AWS::S3::Bucket': { Arn: `arn:aws:s3:::${name}` },
      'AWS::SQS::Queue': { Arn: arn('sqs'), QueueName: name, Ref: `${urls.sqs}/${ACCOUNT}/${name}` },
      'AWS::StepFunctions::StateMachine': { Ref: arn('states', 'stateMachine:') },
    };
    const pseudo: Record<string, string> = {
      'AWS::Partition': 'aws',
      'AWS::Region': REGION,
      'AWS::AccountId': ACCOUNT,
    };
    return type ? { Ref: name, Arn: arn(type.split('::')[1].toLowerCase()), ...special[type] } : { Ref: pseudo[id] };
  };

  const resolve = (key: string, value: unknown): unknown => {
    const [call, args] = (value instanceof Object && Object.entries(value)[0]) || [''];
    if (call !== 'Ref' && !call.startsWith('Fn::')) return value;
    const [first, second] = call === 'Ref' ? [args, 'Ref'] : args;
    const resolved = call === 'Fn::Join' ? (second as string[]).join(first) : resolveAttributes(first)[second];
    if (resolved === undefined) throw new Error(`The local stack cannot resolve ${JSON.stringify(value)} in ${key}`);
    return resolved;
  };

  const { Resources, Outputs } = JSON.parse(JSON.stringify(template), resolve) as Template;
  for (const { Type, Properties = {} } of Object.values(Resources)) checkImplemented(Type, Properties);
  return {
    outputs: Object.fromEntries(Object.entries(Outputs).map(([name, { Value }]) => [name, Value])) as Outputs,
    all: <Type extends keyof Resources>(type: Type) =>
      Object.entries(Resources)
        .filter(([, resource]) => resource.Type === type)
        .map(([id, { Properties }]) => ({ ...(Properties as Resources[Type]), name: id.toLowerCase() })),
  };
}

/** The name at the end of an ARN or a queue's URL. */
export function parseName(reference: string): string {
  return reference.split(/[:/]/).at(-1)!;
}
