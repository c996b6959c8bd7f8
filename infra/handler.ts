import { Duration, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, type Code, Function as Lambda, RecursiveLoop, Runtime } from 'aws-cdk-lib/aws-lambda';
import { LogGroup } from 'aws-cdk-lib/aws-logs';
import { Construct } from 'constructs';
import type { Variable } from '../shared/store/environment.ts';
import { type FunctionName, FUNCTIONS } from './function-sizes.ts';
import type { Settings } from './settings.ts';

export interface HandlerProps {
  code: Code;
  variables: Partial<Record<Variable, string>>;
  settings: Settings;
}

/** A function with a role of its own, which starts with no right but to write its own logs. */
export function createHandler(parent: Construct, name: FunctionName, props: HandlerProps): Lambda {
  const { code, variables, settings } = props;
  const scope = new Construct(parent, name);
  const logGroup = createLogGroup(scope, settings);
  const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  logGroup.grantWrite(role);
  const { megabytes, seconds } = FUNCTIONS[name];
  Validations.of(scope).acknowledge({
    id: 'AwsSolutions-L1',
    reason: 'Node 24 is the release that the tests run on, and Lambda supports it until April 2028.',
  });
  return new Lambda(scope, 'Function', {
    code,
    handler: `${name}.handler`,
    runtime: Runtime.NODEJS_24_X,
    architecture: Architecture.ARM_64,
    memorySize: Math.min(settings.maxMegabytes, name === 'job' ? (settings.jobMegabytes ?? megabytes) : megabytes),
    timeout: Duration.seconds(seconds),
    environment: {
      ...variables,
      POWERTOOLS_SERVICE_NAME: name,
      POWERTOOLS_METRICS_NAMESPACE: Stack.of(scope).stackName,
    },
    // An import queues its own continuation and a build the next one, which Lambda would cut off after 16 rounds.
    recursiveLoop: RecursiveLoop.ALLOW,
    logGroup,
    role,
  });
}

function createLogGroup(scope: Construct, { logDays }: Settings): LogGroup {
  return new LogGroup(scope, 'Logs', { retention: logDays, removalPolicy: RemovalPolicy.DESTROY });
}
