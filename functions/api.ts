import middy from '@middy/core';
import type { APIGatewayProxyEventV2 } from 'aws-lambda';
import { OPENAPI_PATH, openApiDocument } from '../shared/contract/openapi.ts';
import { allows, METHOD_OVERRIDE } from '../shared/contract/route.ts';
import { routes } from '../shared/services/api/routes.ts';
import type { Quantities } from '../shared/contract/prices.ts';
import { deployedPrices } from '../shared/services/metering/billing.ts';
import { openStoreWithJobs } from '../shared/store/store.ts';
import { timeLimit } from './time-limit.ts';
import { type Answer, answer, problems } from './http/answers.ts';
import { callLog, noteCall } from './http/call-log.ts';
import { compression } from './http/compression.ts';
import { Gate } from './http/gate.ts';
import { parseInput } from './http/input.ts';
import { isProtective } from './http/protective.ts';
import { router } from './http/router.ts';
import type { Context } from './routes/context.ts';
import { handlers } from './routes/index.ts';
import { requestIds } from './telemetry.ts';

type Handle = (input: object, context: Context) => Promise<object>;

const store = openStoreWithJobs();
const gate = new Gate(store, deployedPrices());
const match = router(routes);
let description: Answer | undefined;

async function serve(event: APIGatewayProxyEventV2): Promise<Answer> {
  const { method } = event.requestContext.http;
  if (method === 'GET' && event.rawPath === OPENAPI_PATH) return (description ??= answer(200, openApiDocument(routes)));

  const override = method === 'POST' ? event.headers[METHOD_OVERRIDE] : undefined;
  const matched = match(override ?? method, event.rawPath);
  const { name, route } = matched;
  noteCall({ route: name });
  const caller = await gate.authenticate(event.headers['x-api-key']);
  noteCall({ app: caller.app.id, key: caller.key.id });

  const work = async (isBlocked: boolean): Promise<Answer> => {
    const extras: Quantities = {};
    const handle = handlers[name as keyof typeof handlers] as Handle;
    const output = await handle(parseInput(event, matched), {
      store,
      ...caller,
      isBlocked,
      may: (scope) => allows(caller.key.scopes, scope),
      bill: (unit, quantity) => void (extras[unit] = (extras[unit] ?? 0) + quantity),
    });
    const answered = answer(route.status ?? 200, output);
    if (!isBlocked) await gate.bill(caller, route, extras);
    return answered;
  };
  return gate.admit(caller, route, work, () => isProtective(name, () => parseInput(event, matched)));
}

export const handler = middy<APIGatewayProxyEventV2, Answer>()
  .use([requestIds(), timeLimit(), callLog(), problems(), compression()])
  .handler(serve);
