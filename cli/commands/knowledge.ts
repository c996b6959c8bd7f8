import { type Command, Option } from 'commander';
import type { Input, Output } from '../../client/client.ts';
import { list, positive } from '../arguments.ts';
import { connect } from '../connect.ts';
import { print, printable, printTable } from '../output.ts';

const SOURCE = "a folder of tables, the files of a MediaWiki XML dump, or a wiki's name such as simplewiki";
const BAR_WIDTH = 40;

function withSourceOptions(command: Command): Command {
  return command
    .option('--topics <file>', "a JSON map from each topic to its root categories (default: the folder's topics.json)")
    .option('--max-articles <n>', 'keep only the most linked articles', positive, 200_000)
    .option('--tables <folder>', 'keep the tables that a dump is turned into, to build from them next time')
    .option('--mirror <url>', 'where wikis are downloaded from', 'https://dumps.wikimedia.org')
    .option('--downloads <folder>', 'where they are kept', 'wiki-dumps')
    .addOption(
      new Option('--contact <address>', 'your email address or web page, which Wikimedia asks for').env(
        'TAGPRINT_CONTACT',
      ),
    )
    .option('--json', 'print JSON');
}

export function knowledgeCommands(program: Command): void {
  program
    .command('fingerprint')
    .description('show the topics and entities of a text, some tags, a user or a resource')
    .argument('[text...]', 'the same as --text')
    .option('--text <text>', 'a text')
    .option('--tags <tags>', 'tags, separated by commas', list)
    .option('--user <id>', 'a stored user')
    .option('--resource <id>', 'a stored resource, with --system')
    .option('--system <name>', "the resource's system, or the one of the user's systems to use")
    .addOption(new Option('--walk <walk>', 'how the category graph is walked (default: B)').choices(['A', 'B']))
    .option('--within <topic>', 'break this topic down')
    .option('--no-related', "leave out the entities' neighbours")
    .option('--json', 'print JSON')
    .action(async (words: string[], { json, ...input }: Input<'fingerprint'> & { json?: boolean }) => {
      const text = words.length ? [input.text ?? [], words].flat().join(' ') : input.text;
      print({ json }, await (await connect()).fingerprint({ ...input, text }), showFingerprint);
    });

  const knowledge = program.command('knowledge').description('the knowledge base that fingerprints come from');

  knowledge
    .command('show')
    .description('show the knowledge base in use')
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) =>
      print(options, await (await connect()).getKnowledge({}), showKnowledge),
    );

  withSourceOptions(knowledge.command('build'))
    .description('build a knowledge base here, upload it, and return once the app uses it')
    .argument('<source...>', SOURCE)
    .option('--name <name>', "what answers and reports call it (default: the wiki's or the folder's name)")
    .option('--dry-run', 'print its statistics, and upload nothing')
    .action(async (sources, options) => (await import('../knowledge/build.ts')).build(sources, options));

  withSourceOptions(knowledge.command('check'))
    .description('validate linking and both walks on articles that are held out of a build')
    .argument('[source...]', `${SOURCE} (default: what the knowledge base in use was built from)`)
    .option('--out <folder>', 'where to save the report', 'knowledge-check')
    .action(async (sources, options) => (await import('../knowledge/check.ts')).check(sources, options));

  knowledge
    .command('reset')
    .description('return to the default knowledge base')
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      const { change } = await import('../knowledge/build.ts');
      print(options, await change(await connect({ writes: true }), { upload: null }), showKnowledge);
    });
}

function showFingerprint({ topics, entities, knowledge }: Output<'fingerprint'>): void {
  const weights = Object.entries(topics ?? {})
    .filter(([, weight]) => weight >= 0.0005)
    .sort((a, b) => b[1] - a[1]);
  const rows = weights.map(([topic, weight]) => [topic, weight, '█'.repeat(Math.round(BAR_WIDTH * weight))]);
  if (topics) printTable(['topic', 'weight', ''], rows);
  else console.log('There is no fingerprint: no entity under these topics was found.');
  if (entities.length)
    printTable(
      ['entity', 'mention', 'confidence'],
      entities.map((e) => [e.title, e.mention, e.confidence]),
    );
  console.log(printable(`Knowledge base: ${knowledge}`));
}

function showKnowledge({ name, id, articles, categories, state, topics }: Output<'getKnowledge'>): void {
  printTable(['name', 'id', 'articles', 'categories', 'model'], [[name, id, articles, categories, state]]);
  console.log(printable(`Topics: ${topics.join(', ')}`));
}
