import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { SingleBar } from 'cli-progress';
import type { Client, Input } from '../client/client.ts';

export interface Finished<Result> {
  id: string;
  result: Result;
  /** The paths of the files that were saved. */
  files: string[];
}

/** Starts a job, shows its progress, and saves its files in `folder`: by default one named after the job. */
export async function runJob<Result>(
  client: Client,
  input: Input<'startJob'>,
  folder?: string,
): Promise<Finished<Result>> {
  const { id, type } = await client.startJob(input);
  const bar = new SingleBar({ format: `${type} {bar} {percentage}% {state}`, clearOnComplete: true });
  bar.start(1, 0, { state: 'waiting' });
  try {
    for (let pause = 50; ; pause = Math.min(2000, pause * 1.15)) {
      const { state, progress, message, result, files = {} } = await client.getJob({ id });
      if (state === 'failed') throw new Error(message);
      if (state === 'done') {
        bar.stop();
        return { id, result: result as Result, files: await download(files, folder ?? `${type}-${id}`) };
      }
      bar.update(progress, { state });
      await sleep(pause);
    }
  } finally {
    bar.stop();
  }
}

async function download(links: Record<string, string>, folder: string): Promise<string[]> {
  const paths: string[] = [];
  for (const [name, link] of Object.entries(links)) {
    const response = await fetch(link);
    if (!response.ok) throw new Error(`Downloading ${name} failed with status ${response.status}`);
    await mkdir(folder, { recursive: true });
    const path = join(folder, basename(name));
    await pipeline(response.body!, createWriteStream(path));
    console.error(`Saved ${path}`);
    paths.push(path);
  }
  return paths;
}
