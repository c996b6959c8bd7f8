import { defaultKnowledge } from './default-knowledge.ts';

process.stdout.write(await defaultKnowledge());
