// A seeded folksonomy of any size, with the skew and the topical structure of real ones.
//   node bench/generate.ts FOLDER [--assignments N] [--users N] [--resources N] [--in-both SHARE] [--seed N]
import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { chunks } from '../shared/core/chunks.ts';
import { mix, seededRandom } from '../shared/core/hash.ts';
import type { Activity, Person } from '../shared/domain/activity.ts';
import { assemble } from '../shared/domain/assemble.ts';
import type { Corpus } from '../shared/domain/corpus.ts';
import type { ListedResource } from '../shared/domain/resource.ts';
import { ShardBuilder } from '../shared/domain/shard.ts';

export const [FOREIGN, TARGET] = ['posts', 'bookmarks'];

export interface Size {
  assignments: number;
  /** By default one for 50 assignments. */
  users?: number;
  /** In the target's catalogue; by default one for 10 assignments. The foreign system has up to half as many. */
  resources?: number;
  /** The share of people who are in both systems; 0.6 by default. */
  inBoth?: number;
  seed?: number;
}

export interface Dataset {
  people(): Generator<Person>;
  /** The target's catalogue, with titles, tags and a label. */
  resources(): Generator<ListedResource>;
}

type Random = () => number;

const SYLLABLES = 'bcdfghjklmnprstvwz'.split('').flatMap((onset) => 'aeiou'.split('').map((vowel) => onset + vowel));
const [EPOCH, DAY] = [Date.UTC(2020, 0), 86_400_000];
/** For a person in both systems, the share of their activity that is in the foreign one. */
const FOREIGN_SHARE = 0.3;

/** A rank below `size` by Zipf's law. */
const zipf = (random: Random, size: number): number => Math.floor((size + 1) ** random()) - 1;
/** A rank below `size`, with a longer tail than Zipf's. */
const skewed = (random: Random, size: number): number => Math.floor(size * random() ** 2.5);
const between = (random: Random, least: number, most: number): number =>
  least + Math.floor(random() * (most - least + 1));

/** A distinct word for each number, of two syllables or more. */
export function makeWord(number: number): string {
  let word = '';
  for (let rest = number + SYLLABLES.length; rest > 0; rest = Math.floor(rest / SYLLABLES.length)) {
    word += SYLLABLES[(rest * 37) % SYLLABLES.length];
  }
  return word;
}

/**
 * Resources and tags belong to topics, and a person has a few topics, the same in both systems. Activity is log-normal,
 * and tags follow Zipf's law within a topic and overall. The foreign system spells half of its tags in its own way.
 */
export function generate(size: Size): Dataset {
  const { assignments, inBoth = 0.6, seed = 1 } = size;
  const { users = Math.ceil(assignments / 50), resources = Math.ceil(assignments / 10) } = size;
  const topics = Math.ceil(Math.sqrt(resources) / 2);
  const words = Array.from({ length: topics * Math.ceil((50 * assignments ** 0.56) / topics) }, (_, i) => makeWord(i));
  const randomStream = (purpose: number, number: number): Random => seededRandom(mix(mix(seed, purpose), number));
  const drawTag = (random: Random, topic: number): number =>
    random() < 0.3 ? zipf(random, words.length) : zipf(random, words.length / topics) * topics + topic;
  const foreignWords = words.map((word, tag) => [word, word, `${word}s`, `x${word}`][mix(seed, tag) % 4]);

  /** What a resource is about, the most obvious tag first. */
  const drawTags = (system: string, resource: number): number[] => {
    const random = randomStream(system === TARGET ? 1 : 2, resource);
    return Array.from({ length: 8 }, () => drawTag(random, resource % topics));
  };

  function generateActivity(random: Random, system: string, interests: number[], count: number): Activity[] {
    const [available, names, mostTags] = system === TARGET ? [resources, words, 6] : [resources / 2, foreignWords, 3];
    const activity = new Map<string, Activity>();
    let time = EPOCH + between(random, 0, 1000) * DAY;
    while (activity.size < count) {
      const topic = random() < 0.15 ? skewed(random, topics) : interests[zipf(random, interests.length)];
      const number = skewed(random, Math.max(1, Math.floor(available / topics))) * topics + topic;
      const [resource, about] = [`${system[0]}${number}`, drawTags(system, number)];
      time += 1000 * between(random, 1, Math.ceil((1000 * 86_400) / count));
      for (let left = between(random, 1, mostTags); left > 0 && activity.size < count; left--) {
        const tag = names[random() < 0.8 ? about[zipf(random, about.length)] : drawTag(random, topic)];
        activity.set(`${resource} ${tag}`, { system, resource, tag, verb: 'add', time });
      }
    }
    return [...activity.values()];
  }

  return {
    *people() {
      for (const [user, count] of splitLogNormally(randomStream(3, 0), users, assignments).entries()) {
        const random = randomStream(4, user);
        const interests = Array.from({ length: between(random, 1, 5) }, () => skewed(random, topics));
        const foreignCount =
          random() < inBoth ? Math.ceil(FOREIGN_SHARE * count) : count * Number(random() < FOREIGN_SHARE);
        const activity = generateActivity(random, FOREIGN, interests, foreignCount);
        yield {
          id: `u${user}`,
          activity: activity.concat(generateActivity(random, TARGET, interests, count - foreignCount)),
        };
      }
    },
    *resources() {
      for (let number = 0; number < resources; number++) {
        const [random, about] = [randomStream(5, number), drawTags(TARGET, number)];
        const titleWord = (): string =>
          words[random() < 0.6 ? about[zipf(random, about.length)] : zipf(random, words.length)];
        yield {
          system: TARGET,
          id: `${TARGET[0]}${number}`,
          title: Array.from({ length: between(random, 4, 10) }, titleWord).join(' '),
          tags: [...new Set(about.slice(0, between(random, 2, 7)))].map((tag) => words[tag]),
          labels: [`shelf-${zipf(random, 20)}`],
          added: EPOCH,
        };
      }
    },
  };
}

/** Splits `total` among people by a log-normal distribution. Each gets at least two, if the total allows. */
function splitLogNormally(random: Random, people: number, total: number): number[] {
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  let sum = 0;
  const cumulative = Array.from({ length: people }, () => (sum += Math.exp(1.2 * normal())));
  const least = Math.min(2, Math.floor(total / people));
  const upTo = (i: number): number => Math.round(((total - least * people) * (cumulative[i] ?? 0)) / sum);
  return cumulative.map((_, i) => least + upTo(i) - upTo(i - 1));
}

export function generateCorpus(dataset: Dataset): Corpus {
  const shards = chunks(dataset.people(), 500_000, ({ activity }) => activity.length).map((people) => {
    const shard = new ShardBuilder();
    for (const person of people) shard.add(person);
    return shard.finish();
  });
  const systems = [FOREIGN, TARGET].map((name) => ({ name, private: false }));
  return assemble(systems, [...shards], [...dataset.resources()]);
}

/** Writes `assignments.csv` and `resources.csv`, and returns their paths. */
export async function writeDataset(dataset: Dataset, folder: string): Promise<string[]> {
  await mkdir(folder, { recursive: true });
  const write = async (name: string, header: string, lines: Iterable<string>): Promise<string> => {
    await pipeline(
      function* () {
        yield `${header}\n`;
        for (const chunk of chunks(lines, 10_000)) yield `${chunk.join('\n')}\n`;
      },
      createWriteStream(join(folder, name)),
    );
    return join(folder, name);
  };
  const formatActivity = ({ id, activity }: Person): string[] =>
    activity.map(
      ({ system, resource, tag, time }) => `${system},${id},${resource},${tag},${new Date(time).toISOString()}`,
    );
  const formatResource = ({ system, id, title, tags = [], labels = [] }: ListedResource): string =>
    `${system},${id},${title},"${tags.join(',')}",${labels[0]}`;
  return [
    await write('assignments.csv', 'system,user,resource,tag,time', dataset.people().flatMap(formatActivity)),
    await write('resources.csv', 'system,resource,title,tags,labels', dataset.resources().map(formatResource)),
  ];
}

if (import.meta.main) {
  const number = { type: 'string' } as const;
  const options = { assignments: number, users: number, resources: number, 'in-both': number, seed: number };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length !== 1) throw new Error('Name the folder to write to');
  const given = Object.entries(values).map(([name, value]) => [name.replace('-b', 'B'), Number(value)] as const);
  const paths = await writeDataset(generate({ assignments: 100_000, ...Object.fromEntries(given) }), positionals[0]);
  console.error(`Wrote ${paths.join(' and ')}`);
}
