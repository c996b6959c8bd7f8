import { setMaxListeners } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { SQSClient } from '@aws-sdk/client-sqs';
import { bundleFunctions } from '../bundle.ts';
import type { Stage } from '../deployment.ts';
import { lockFolder, openLog } from './data-folder.ts';
import { clientConfig, type Endpoints, startEmulators } from './emulators.ts';
import { createExpiry, type Expiry } from './expiry.ts';
import { gateway } from './gateway.ts';
import { Lambda } from './lambda.ts';
import { close, listen, sendJson } from './listen.ts';
import { poll } from './poller.ts';
import { StepFunctions } from './step-functions.ts';
import { type Deployment, parseName, resolveTemplate, synthesize } from './template.ts';

export type AllEndpoints = Endpoints & { sfn: string };

export interface LocalOptions {
  data: string;
  port: number;
  /** The deployment's setting of that name. */
  maxMegabytes?: number;
  /** Hears each line that a function logs as an error. */
  onError?: (line: string) => void;
  /** Puts something between the functions and the services, and returns the endpoints to use instead. */
  through?: (endpoints: AllEndpoints) => Promise<AllEndpoints>;
}

export interface LocalStack {
  url: string;
  stage: Stage;
  endpoints: AllEndpoints;
  lambdas: Lambda[];
  expire: Expiry;
  stop(): Promise<void>;
}

/** Runs the synthesized template and the real bundles on this machine. */
export async function startLocalStack({
  data,
  port,
  maxMegabytes,
  onError,
  through,
}: LocalOptions): Promise<LocalStack> {
  await using parts = new AsyncDisposableStack();
  parts.use(lockFolder(data));
  const log = parts.use(openLog(data));
  const [api, states] = [0, 1].map(() => parts.adopt(createServer(starting), close));
  const [url, sfn] = [await listen(api, port), await listen(states)];

  const building = Promise.all([synthesize(maxMegabytes), bundleFunctions()]);
  building.catch(() => {});
  const emulators = parts.adopt(await startEmulators(data), (started) => started.stop());
  const [template, bundles] = await building;
  const deployment = resolveTemplate(template, { api: url, sqs: emulators.endpoints.sqs });
  for (const table of deployment.all('AWS::DynamoDB::Table')) await emulators.createTable(table);
  for (const queue of deployment.all('AWS::SQS::Queue')) await emulators.createQueue(queue);
  for (const bucket of deployment.all('AWS::S3::Bucket')) emulators.createBucket(bucket);

  const endpoints = { ...emulators.endpoints, sfn };
  const clients = { dynamodb: clientConfig(endpoints.dynamodb), sqs: clientConfig(endpoints.sqs) };
  const expire = createExpiry(deployment, new DynamoDBClient(clients.dynamodb), emulators.objects);
  parts.use(repeat(1, () => Promise.all([expire.objects(Date.now()), expire.items(Date.now())])));

  const surroundings = {
    bundles,
    endpoints: (await through?.(endpoints)) ?? endpoints,
    log(line: string): void {
      log.write(line);
      if (line.includes('"level":"ERROR"')) onError?.(line);
    },
  };
  const lambdas = new Map<string, Lambda>();
  for (const settings of deployment.all('AWS::Lambda::Function')) {
    const lambda = new Lambda(settings, surroundings);
    if (lambda.name === 'api') lambda.keepWarm();
    lambdas.set(
      settings.name,
      parts.adopt(lambda, () => lambda.stop()),
    );
  }
  const lambdaAt = (reference: string): Lambda => lambdas.get(parseName(reference))!;

  const [{ DefinitionString }] = deployment.all('AWS::StepFunctions::StateMachine');
  const stepFunctions = new StepFunctions(DefinitionString, join(data, 'sfn'), lambdaAt);
  parts.defer(() => stepFunctions.stop());
  states.off('request', starting).on('request', stepFunctions.listener);
  api.off('request', starting).on('request', listRoutes(deployment, lambdaAt));

  const { signal } = parts.adopt(new AbortController(), (running) => running.abort());
  setMaxListeners(0, signal);
  const sqs = new SQSClient({ ...clientConfig(surroundings.endpoints.sqs), useQueueUrlAsEndpoint: false });
  for (const mapping of deployment.all('AWS::Lambda::EventSourceMapping')) {
    poll(sqs, mapping, lambdaAt(mapping.FunctionName), signal);
  }
  for (const { ScheduleExpression, Targets } of deployment.all('AWS::Events::Rule')) {
    for (const { Arn } of Targets) parts.use(schedule(ScheduleExpression, lambdaAt(Arn)));
  }

  const started = parts.move();
  return {
    url,
    stage: { outputs: deployment.outputs, clients },
    endpoints,
    lambdas: [...lambdas.values()],
    expire,
    stop: () => started.disposeAsync(),
  };
}

const starting: RequestListener = (_request, response) => sendJson(response, 503, { message: 'Service Unavailable' });

function listRoutes(deployment: Deployment, lambdaAt: (arn: string) => Lambda): RequestListener {
  const integrations = deployment.all('AWS::ApiGatewayV2::Integration');
  const routes = deployment.all('AWS::ApiGatewayV2::Route').map(({ RouteKey, Target }) => ({
    key: RouteKey,
    lambda: lambdaAt(integrations.find(({ name }) => name === parseName(Target))!.IntegrationUri),
  }));
  return gateway(routes);
}

function schedule(expression: string, lambda: Lambda): Disposable {
  const hours = /^rate\((\d+) hours?\)$/.exec(expression)?.[1];
  if (!hours) throw new Error(`The local stack does not implement the schedule ${expression}`);
  return repeat(Number(hours), () => lambda.invoke({}));
}

/** Also runs at once, because a local stack may never run for a whole period. What fails is left to the next run. */
function repeat(hours: number, run: () => Promise<unknown>): Disposable {
  const fire = (): void => void run().catch(() => {});
  fire();
  return setInterval(fire, hours * 3600 * 1000);
}
