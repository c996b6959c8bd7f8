import { pack, unpack } from '../shared/core/pack.ts';
import { loadSteps } from '../shared/services/jobs/load-steps.ts';

export const noKnowledge = () => Promise.reject(new Error('There is no knowledge base here'));

/** Runs a job's steps in this process, and gives its result and the files that it saved. */
export async function runSteps(type, params, corpus) {
  const job = await loadSteps(type);
  const files = new Map();
  const save = async (name, body) => void files.set(name, Buffer.from(body).toString());
  const context = { params, corpus, knowledge: noKnowledge, save };
  const partials = [];
  for (const task of await job.plan(context)) partials.push(unpack(pack(await job.work(context, unpack(pack(task))))));
  return { result: await job.reduce(context, partials), files };
}
