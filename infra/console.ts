import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import type { Gateway } from './gateway.ts';
import { createHandler, type HandlerProps } from './handler.ts';

/**
 * Serves the console from the API's own origin, so that the API needs no CORS. The function is given no rights: it
 * knows the bucket only to name it in the content security policy.
 */
export function createConsole(scope: Construct, gateway: Gateway, props: HandlerProps): Lambda {
  const lambda = createHandler(scope, 'console', { ...props, variables: { BUCKET: props.variables.BUCKET } });
  for (const path of ['/', '/assets/{name}']) gateway.route('GET', path, lambda);
  return lambda;
}
