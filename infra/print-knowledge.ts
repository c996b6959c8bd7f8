import { buildDefaultKnowledge } from './default-knowledge.ts';

process.stdout.write(await buildDefaultKnowledge());
