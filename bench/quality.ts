// Precision at 10 of `auto` and `popular` for newcomers, in process, on pairs of systems with reference figures.
//   node bench/quality.ts FOREIGN-to-TARGET.json... [--variant NAME] [--folds N] [--seed N] [--private]
// Each JSON file has `assignments.csv` beside it. A seed deals people into other folds than the reference's.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { crc32 } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import * as z from 'zod';
import { printTable } from '../cli/output.ts';
import { buildDefaultKnowledge } from '../infra/default-knowledge.ts';
import { hashText, mix } from '../shared/core/hash.ts';
import { unpack } from '../shared/core/pack.ts';
import { stringAt } from '../shared/core/strings.ts';
import type { Activity } from '../shared/domain/activity.ts';
import { assemble } from '../shared/domain/assemble.ts';
import type { Corpus } from '../shared/domain/corpus.ts';
import { aggregate, buildProfile } from '../shared/domain/personomy.ts';
import type { ListedResource } from '../shared/domain/resource.ts';
import { ShardBuilder } from '../shared/domain/shard.ts';
import type { Knowledge } from '../shared/knowledge/knowledge.ts';
import { type LazyModel, createLazyModel } from '../shared/model/model.ts';
import { resourcesArtifact, tagsArtifact } from '../shared/model/names.ts';
import { EVERYTHING, Shortlist } from '../shared/recommend/query/shortlist.ts';
import { auto } from '../shared/recommend/strategies/auto.ts';
import { AUTO_ARTIFACTS } from '../shared/recommend/artifacts.ts';
import { RANKED_KINDS, type RankedKind } from '../shared/recommend/signals/item-stats.ts';
import { popular } from '../shared/recommend/strategies/popular.ts';
import { buildQuery } from '../shared/recommend/query/build-query.ts';
import type { Query, Strategy } from '../shared/recommend/query/strategy.ts';

type Row = Activity & { user: string };
type Reference = { foreign: string; target: string } & Record<RankedKind, Record<string, { p10: number }>>;

const FOLDS = 5;
const FIELDS = { resources: 'resource', tags: 'tag' } as const;

/**
 * cold: a fold's people have no activity in the target. untagged: nor does anybody tag there. catalogue: nor has anybody
 * done anything there. unlinked: nobody else is in both systems. picked: the fold's people give their three commonest
 * foreign tags alone. warm: they have three of their target resources.
 */
const optionsSchema = z.object({
  variant: z.enum(['cold', 'untagged', 'catalogue', 'unlinked', 'picked', 'warm']).default('cold'),
  folds: z.coerce.number().int().min(1).max(FOLDS).default(FOLDS),
  seed: z.coerce.number().int().optional(),
  /** Makes the foreign system private. */
  private: z.boolean().default(false),
});
type Options = z.infer<typeof optionsSchema>;

async function scorePair(path: string, options: Options, knowledge: Knowledge) {
  const { variant, folds, seed } = options;
  const reference = JSON.parse(readFileSync(path, 'utf8')) as Reference;
  const { foreign, target: system } = reference;
  const table = parse<Row>(readFileSync(join(dirname(path), 'assignments.csv')), { columns: true });
  const rows = table.map((row): Row => ({ ...row, verb: 'add', time: Date.parse(`${row.time}`) || 0 }));
  const people = Map.groupBy(rows, ({ user }) => user);
  const inBoth = [...people.keys()].filter((user) => new Set(people.get(user)!.map((row) => row.system)).size > 1);

  const hits = { resources: { auto: 0, popular: 0 }, tags: { auto: 0, popular: 0 } };
  let [asked, fitting] = [0, 0];
  for (let fold = 0; fold < folds; fold++) {
    const hidden = new Set(inBoth.filter((user) => (seed ? mix(seed, crc32(user)) : crc32(user)) % FOLDS === fold));
    const unlinked = new Set(variant === 'unlinked' ? inBoth : []).difference(hidden);
    const visible = rows.filter((row) => !(row.system === system ? hidden : unlinked).has(row.user));
    const model = createLazyModel(buildCorpus(visible, system, options), async () => knowledge);
    const before = process.threadCpuUsage();
    for (const artifact of AUTO_ARTIFACTS) await model.artifact(artifact, system);
    fitting = Math.max(fitting, process.threadCpuUsage(before).user / 1e6);

    for (const user of hidden) {
      const { [foreign]: abroad = [], [system]: home = [] } = Object.groupBy(people.get(user)!, (row) => row.system);
      const resources = [...new Set(home.map(({ resource }) => resource))].sort((a, b) => hashText(a) - hashText(b));
      const first = resources.slice(0, variant === 'warm' ? Math.min(3, resources.length - 1) : 0);
      const shown = home.filter(({ resource }) => first.includes(resource));
      for (const kind of RANKED_KINDS) {
        const profile = buildProfile(variant === 'picked' ? [] : [...abroad, ...shown]);
        const query = await buildQuery(model, { system, kind }, profile);
        if (variant === 'picked') query.picked = commonestTags(abroad, 3);
        const [seen, relevant] = [shown, home].map((facts) => new Set(facts.map((row) => row[FIELDS[kind]])));
        for (const [name, strategy] of [['auto', auto] as const, ['popular', popular] as const]) {
          hits[kind][name] += relevant.intersection(await firstTen(strategy, model, query, seen)).size;
        }
      }
      asked++;
    }
  }
  return RANKED_KINDS.map((kind) => {
    const rivals = Object.entries(reference[kind]).flatMap(([name, { p10 }]) => (name === 'prototype' ? [] : p10));
    const [ours, plain] = [hits[kind].auto / 10 / asked, hits[kind].popular / 10 / asked];
    return { pair: `${foreign} → ${system}`, kind, ours, plain, rival: Math.max(...rivals), fitting };
  });
}

async function firstTen(strategy: Strategy, model: LazyModel, query: Query, seen: Set<string>): Promise<Set<string>> {
  const ids = await model.artifact(query.kind === 'tags' ? tagsArtifact : resourcesArtifact, query.system);
  const factor = (item: number): number => Number(!seen.size || !seen.has(stringAt(ids, item)));
  const shortlist = new Shortlist(ids, 10, 0, { ...EVERYTHING, factor });
  await strategy(model, query, shortlist);
  return new Set(shortlist.entries().map(({ id }) => id));
}

function commonestTags(rows: Row[], count: number): string[] {
  const counts = [...aggregate(rows.map(({ tag }) => new Map([[tag, 1]])))].sort((a, b) => b[1] - a[1]);
  return counts.slice(0, count).map(([tag]) => tag);
}

/** An untagged target gets a catalogue with each resource's ten commonest tags, and bare interactions or none. */
function buildCorpus(rows: Row[], target: string, { variant, private: isPrivate }: Options): Corpus {
  const untagged = variant === 'untagged' || variant === 'catalogue' ? target : undefined;
  const bare = rows.filter(({ system }) => system === untagged);
  const catalogue = [...Map.groupBy(bare, ({ resource }) => resource)].map(([id, uses]): ListedResource => ({
    system: target,
    id,
    tags: commonestTags(uses, 10),
    added: 0,
  }));
  const shard = new ShardBuilder();
  for (const [id, own] of Map.groupBy(rows, ({ user }) => user)) {
    const kept = own.filter((row) => variant !== 'catalogue' || row.system !== target);
    const facts = kept.map((row) => (row.system === untagged ? { ...row, tag: '' } : row));
    const distinct = new Map(facts.map((row) => [`${row.system}\0${row.resource}\0${row.tag}`, row]));
    shard.add({ id, activity: [...distinct.values()] });
  }
  const systems = [...new Set(rows.map(({ system }) => system))].map((name) => ({
    name,
    private: isPrivate && name !== target,
  }));
  return assemble(systems, [shard.finish()], catalogue);
}

const option = { type: 'string' } as const;
const { values, positionals } = parseArgs({
  options: { variant: option, folds: option, seed: option, private: { type: 'boolean' } },
  allowPositionals: true,
});
const options = optionsSchema.parse(values);
const knowledge = unpack<Knowledge>(await buildDefaultKnowledge());
const results = [];
for (const path of positionals) results.push(...(await scorePair(path, options, knowledge)));
for (const [kind, own] of Map.groupBy(results, (result) => result.kind)) {
  printTable(
    [`P@10, ${kind}`, 'auto', 'popular', 'best rival', 'ratio', 'fitting, CPU s'],
    own.map(({ pair, ours, plain, rival, fitting }) => [pair, ours, plain, rival, ours / rival, fitting]),
  );
  const mean = own.reduce((product, { ours, rival }) => (product * ours) / rival, 1) ** (1 / own.length);
  console.log(`${mean.toFixed(3)} times the best rival (geometric mean)`);
}
