import { createOperatorKey, findStage, redrive, type Stage } from '../infra/deployment.ts';
import { LOCAL_STAGE } from '../infra/names.ts';
import { print, printTable } from './output.ts';
import { findRunningStack } from './running-stacks.ts';

export interface StageOptions {
  stage: string;
  json?: boolean;
}

export async function bootstrapKey(options: StageOptions): Promise<void> {
  const stage = await openStage(options);
  print(options, { url: stage.outputs.Url, ...(await createOperatorKey(stage)) }, ({ id, key }) => {
    console.error(`Made operator key ${id}. It is shown this once:`);
    console.log(key);
  });
}

export async function redriveQueues(options: StageOptions): Promise<void> {
  print(options, { queues: await redrive(await openStage(options)) }, ({ queues }) =>
    printTable(
      ['Dead-letter queue', 'Sent back'],
      queues.map(({ queue, messages }) => [queue, messages]),
    ),
  );
}

async function openStage({ stage }: StageOptions): Promise<Stage> {
  const found = stage === LOCAL_STAGE ? findRunningStack().stage : await findStage(stage);
  console.error(`Writing to ${found.outputs.Url}`);
  return found;
}
