import { Command } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { stackCommands } from './commands/stack.ts';
import { importCommands } from './commands/import.ts';
import { recommendCommands } from './commands/recommend.ts';
import { peopleCommands } from './commands/people.ts';
import { jobsCommands } from './commands/jobs.ts';
import { knowledgeCommands } from './commands/knowledge.ts';
import { studyCommands } from './commands/study.ts';
import { accessCommands } from './commands/access.ts';
import { printable } from './output.ts';

const program = new Command('tagprint')
  .description('A cold-start recommender for your own AWS account')
  .version(manifest.version);
stackCommands(program);
importCommands(program);
recommendCommands(program);
jobsCommands(program);
peopleCommands(program);
knowledgeCommands(program);
studyCommands(program);
accessCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  console.error(`tagprint: ${printable(error instanceof Error ? error.message : String(error), { lines: true })}`);
  process.exitCode = 1;
}
