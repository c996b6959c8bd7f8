// A local stack in a process of its own, whose functions reach the services through the parent's proxy.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { listen } from '../../infra/local/listen.ts';
import { operatorKey } from '../../infra/local/operator-key.ts';
import { startLocalStack } from '../../infra/local/stack.ts';

const [data] = process.argv.slice(2);
process.on('disconnect', () => process.exit());

const { url, stage, endpoints, lambdas, expire } = await startLocalStack({
  data,
  port: 0,
  onError: console.error,
  async through(direct) {
    process.send!(direct);
    return (await once(process, 'message'))[0];
  },
});

// `/invoke/NAME` and `/crash/NAME` stand in for EventBridge and for bad luck. `/items/TIME` and
// `/objects/TIME` expire what is due at that time.
const control = createServer((request, response) => {
  const [, action, name] = request.url!.split('/');
  const lambda = lambdas.find((candidate) => candidate.name === name)!;
  const actions = {
    crash: async () => lambda.crash(),
    invoke: () => lambda.invoke({}),
    items: () => expire.items(Number(name)),
    objects: () => expire.objects(Number(name)),
  };
  actions[action]().then(
    () => response.end(),
    (error) => response.writeHead(500).end(error.message),
  );
});

const key = await operatorKey(stage, data);
process.send!({ url, key, data, endpoints, outputs: stage.outputs, control: await listen(control) });
