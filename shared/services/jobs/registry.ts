// Every job, one to a line. Its route, command and console form follow from its definition.
export { analyseJob } from '../../analytics/analysis/job.ts';
export { evaluateJob } from '../../analytics/evaluation/job.ts';
export { topicsJob } from '../../analytics/topics/job.ts';
export { batchJob } from '../batch/job.ts';
export { buildJob } from '../builds/job.ts';
