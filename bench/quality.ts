// Precision at 10 of `auto` and `popular` for newcomers, in process, on pairs of systems with reference figures.
//   node bench/quality.ts FOREIGN-to-TARGET.json... [--variant cold|untagged|unlinked|picked|warm] [--folds N]
// Each JSON file has `assignments.csv` beside it.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { crc32 } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { hashText } from '../shared/arrays/hash.ts';
import { unpack } from '../shared/arrays/pack.ts';
import { stringAt } from '../shared/arrays/strings.ts';
import type { Activity } from '../shared/folksonomy/activity.ts';
import { assemble } from '../shared/folksonomy/assemble.ts';
import type { Corpus } from '../shared/folksonomy/corpus.ts';
import { aggregate, profileOf } from '../shared/folksonomy/personomy.ts';
import type { ListedResource } from '../shared/folksonomy/resource.ts';
import { ShardBuilder } from '../shared/folksonomy/shard.ts';
import type { Knowledge } from '../shared/knowledge/knowledge.ts';
import { type Source, sourceOf } from '../shared/model/model.ts';
import { resourcesPart, tagsPart } from '../shared/model/names.ts';
import { EVERYTHING, Shortlist } from '../shared/ranking/shortlist.ts';
import { auto } from '../shared/strategies/auto/auto.ts';
import { AUTO_PARTS } from '../shared/strategies/auto/parts.ts';
import { ITEM_KINDS, type ItemKind } from '../shared/strategies/auto/signals.ts';
import { popular } from '../shared/strategies/popular.ts';
import { queryOf } from '../shared/strategies/query.ts';
import type { Query, Strategy } from '../shared/strategies/strategy.ts';

type Row = Activity & { user: string };
type Reference = { foreign: string; target: string } & Record<ItemKind, Record<string, { p10: number }>>;

const FOLDS = 5;
const FIELDS = { resources: 'resource', tags: 'tag' } as const;

/**
 * cold: a fold's people have no activity in the target. untagged: nor does anybody tag there. unlinked: nor is anybody
 * in both systems. picked: they give their three commonest foreign tags alone. warm: they have three target resources.
 */
type Variant = 'cold' | 'untagged' | 'unlinked' | 'picked' | 'warm';

export async function scorePair(path: string, variant: Variant, folds: number, knowledge: () => Promise<Knowledge>) {
  const reference = JSON.parse(readFileSync(path, 'utf8')) as Reference;
  const { foreign, target: system } = reference;
  const table = parse<Row>(readFileSync(join(dirname(path), 'assignments.csv')), { columns: true });
  const rows = table.map((row): Row => ({ ...row, verb: 'add', time: Date.parse(`${row.time}`) || 0 }));
  const people = Map.groupBy(rows, ({ user }) => user);
  const inBoth = [...people.keys()].filter((user) => new Set(people.get(user)!.map((row) => row.system)).size > 1);

  const hits = { resources: { auto: 0, popular: 0 }, tags: { auto: 0, popular: 0 } };
  let [asked, fitting] = [0, 0];
  for (let fold = 0; fold < folds; fold++) {
    const hidden = new Set(inBoth.filter((user) => crc32(user) % FOLDS === fold));
    const unlinked = new Set(variant === 'unlinked' ? inBoth : []).difference(hidden);
    const visible = rows.filter((row) => !(row.system === system ? hidden : unlinked).has(row.user));
    const model = sourceOf(corpusOf(visible, variant === 'untagged' ? system : undefined), knowledge);
    const before = process.cpuUsage();
    for (const part of AUTO_PARTS) await model.part(part, system);
    fitting = Math.max(fitting, process.cpuUsage(before).user / 1e6);

    for (const user of hidden) {
      const { [foreign]: abroad = [], [system]: home = [] } = Object.groupBy(people.get(user)!, (row) => row.system);
      const resources = [...new Set(home.map(({ resource }) => resource))].sort((a, b) => hashText(a) - hashText(b));
      const first = resources.slice(0, variant === 'warm' ? Math.min(3, resources.length - 1) : 0);
      const shown = home.filter(({ resource }) => first.includes(resource));
      for (const kind of ITEM_KINDS) {
        const profile = profileOf(variant === 'picked' ? [] : [...abroad, ...shown]);
        const query = await queryOf(model, { system, kind }, profile);
        if (variant === 'picked') query.picked = commonestTags(abroad, 3);
        const [seen, relevant] = [shown, home].map((facts) => new Set(facts.map((row) => row[FIELDS[kind]])));
        for (const [name, strategy] of [['auto', auto] as const, ['popular', popular] as const]) {
          hits[kind][name] += relevant.intersection(await firstTen(strategy, model, query, seen)).size;
        }
      }
      asked++;
    }
  }
  return ITEM_KINDS.map((kind) => {
    const rivals = Object.entries(reference[kind]).flatMap(([name, { p10 }]) => (name === 'prototype' ? [] : p10));
    const [ours, plain] = [hits[kind].auto / 10 / asked, hits[kind].popular / 10 / asked];
    const rival = Math.max(...rivals);
    return { pair: `${foreign} → ${system}`, kind, auto: ours, popular: plain, rival, ratio: ours / rival, fitting };
  });
}

async function firstTen(strategy: Strategy, model: Source, query: Query, seen: Set<string>): Promise<Set<string>> {
  const ids = await model.part(query.kind === 'tags' ? tagsPart : resourcesPart, query.system);
  const factor = (item: number): number => Number(!seen.size || !seen.has(stringAt(ids, item)));
  const shortlist = new Shortlist(ids, 10, 0, { ...EVERYTHING, factor });
  await strategy(model, query, shortlist);
  return new Set(shortlist.entries().map(({ id }) => id));
}

function commonestTags(rows: Row[], count: number): string[] {
  const counts = [...aggregate(rows.map(({ tag }) => new Map([[tag, 1]])))].sort((a, b) => b[1] - a[1]);
  return counts.slice(0, count).map(([tag]) => tag);
}

/** The system named as `untagged` gets bare interactions, and a catalogue with each resource's ten commonest tags. */
function corpusOf(rows: Row[], untagged?: string): Corpus {
  const bare = rows.filter(({ system }) => system === untagged);
  const catalogue = [...Map.groupBy(bare, ({ resource }) => resource)].map(([id, uses]): ListedResource => ({
    system: untagged!,
    id,
    tags: commonestTags(uses, 10),
    added: 0,
  }));
  const shard = new ShardBuilder();
  for (const [id, own] of Map.groupBy(rows, ({ user }) => user)) {
    const facts = own.map((row) => (row.system === untagged ? { ...row, tag: '' } : row));
    const distinct = new Map(facts.map((row) => [`${row.system}\0${row.resource}\0${row.tag}`, row]));
    shard.add({ id, activity: [...distinct.values()] });
  }
  const systems = [...new Set(rows.map(({ system }) => system))].map((name) => ({ name, private: false }));
  return assemble(systems, [shard.finish()], catalogue);
}

if (import.meta.main) {
  const options = { variant: { type: 'string', default: 'cold' }, folds: { type: 'string', default: '5' } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const { defaultKnowledge } = await import('../infra/default-knowledge.ts');
  const knowledge = unpack<Knowledge>(await defaultKnowledge());
  const results = [];
  for (const path of positionals) {
    results.push(...(await scorePair(path, values.variant as Variant, Number(values.folds), async () => knowledge)));
  }
  for (const [kind, own] of Map.groupBy(results, (result) => result.kind)) {
    const round = (_: string, value: unknown): unknown =>
      typeof value === 'number' ? Number(value.toFixed(4)) : value;
    console.table(JSON.parse(JSON.stringify(own, round)));
    const mean = own.reduce((product, { ratio }) => product * ratio, 1) ** (1 / own.length);
    console.log(`${kind}: ${mean.toFixed(3)} times the best rival (geometric mean)`);
  }
}
