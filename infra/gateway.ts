import { Stack, Validations } from 'aws-cdk-lib';
import { HttpApi, HttpMethod } from 'aws-cdk-lib/aws-apigatewayv2';
import { HttpLambdaIntegration } from 'aws-cdk-lib/aws-apigatewayv2-integrations';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import type { Settings } from './settings.ts';

/** The HTTP API, on one throttled stage. */
export class Gateway extends Construct {
  readonly api: HttpApi;

  constructor(scope: Construct, { callsPerSecond }: Settings) {
    super(scope, 'Gateway');
    this.api = new HttpApi(this, 'Api', { apiName: Stack.of(this).stackName, createDefaultStage: false });
    this.api.addStage('Stage', {
      autoDeploy: true,
      throttle: { rateLimit: callsPerSecond, burstLimit: callsPerSecond },
    });
    Validations.of(this).acknowledge(
      {
        id: 'AwsSolutions-APIG1',
        reason: "The handler logs each call. Access logs would add a tenth to its cost, and hold callers' addresses.",
      },
      {
        id: 'AwsSolutions-APIG4',
        reason: 'The handler checks the key of each call, so that a revoked key is not kept alive by a cache.',
      },
    );
  }

  route(method: keyof typeof HttpMethod, path: string, handler: IFunction): void {
    const integration = new HttpLambdaIntegration('Handler', handler);
    this.api.addRoutes({ path, methods: [HttpMethod[method]], integration });
  }
}
