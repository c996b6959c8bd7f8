// `npm run bench` runs every benchmark on generated data, each in a process of its own.
//   npm run bench -- [NAME [OPTIONS]]
import { spawnSync } from 'node:child_process';
import { cpus, totalmem } from 'node:os';
import { join } from 'node:path';

const BENCHMARKS = {
  ranking: 'Exact cosine beside Lucene',
  text: "The content strategies beside Lucene's MoreLikeThis",
  auto: 'Fitting and calling auto',
  strategies: "The paper's strategies",
  evaluation: "Evaluation at the paper's size",
  knowledge: 'Knowledge bases and fingerprints',
  import: 'File formats and imports',
  people: 'A very active person, links, export and erasure',
  scale: 'From import to first answer, and the steps of jobs',
  memory: 'The peak memory of each function, in an account that stops at 512 MB',
  'cold-start': "Loading the functions' code",
  'local-stack': 'The local stack under load',
  costs: 'What AWS would bill',
};

const [chosen, ...options] = process.argv.slice(2);
const benchmarks = Object.entries(BENCHMARKS).filter(([name]) => chosen === undefined || name === chosen);
if (!benchmarks.length) throw new Error(`There is no benchmark ${chosen}. Use ${Object.keys(BENCHMARKS).join(', ')}`);

console.log(`${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`);
for (const [name, title] of benchmarks) {
  console.log(`\n# ${title} (${name})`);
  const program = join(import.meta.dirname, `${name}.ts`);
  if (spawnSync(process.execPath, [program, ...options], { stdio: 'inherit' }).status !== 0) process.exitCode = 1;
}
