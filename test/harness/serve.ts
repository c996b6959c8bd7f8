// The stack that the end-to-end tests share, in a process of its own.
import { operatorKey } from '../../infra/local/operator-key.ts';
import { startLocalStack } from '../../infra/local/stack.ts';

const [data] = process.argv.slice(2);
const stack = await startLocalStack({ data, port: 0, onError: console.error });
const { url, endpoints, deployment } = stack;
process.on('disconnect', () => process.exit());
process.send!({ url, key: await operatorKey(stack.stage, data), endpoints, outputs: deployment.outputs, data });
