import { columnsOf, rowOf, type Sparse, sparseOf, Accumulator, transpose } from '../arrays/sparse.ts';
import {
  type Dictionary,
  dictionaryOf,
  find,
  listOf,
  Numbering,
  sizeOf,
  stringAt,
  type Strings,
  stringsOf,
} from '../arrays/strings.ts';
import { normaliseTag } from '../folksonomy/tag.ts';
import { resourceTagsPart, userTagsPart } from '../model/counts.ts';
import type { Part } from '../model/model.ts';
import { TopK } from '../ranking/top-k.ts';
import { fingerprintOf } from './fingerprint.ts';
import { countsOf, type Subject } from './link.ts';

/** The tags that the knowledge base lacks, each with the known tags that it most often occurs with. */
export interface Companions {
  unknown: Dictionary;
  known: Strings;
  /** Unknown by known tag. A row sums to 1. */
  shares: Sparse;
}

const COMPANIONS = 10;
/** Being used by the same person says much less about two tags than being on the same resource. */
const PERSON_WEIGHT = 0.1;

/** Private systems are left out, so that no fingerprint shows what is in them. */
export const companionsPart: Part<Companions> = {
  name: 'tag-companions',
  scope: 'app',
  async build(source) {
    const [knowledge, names] = [await source.knowledge(), listOf(source.corpus.tags)];
    const judged = names.map((): boolean | undefined => undefined);
    const isKnown = (tag: number): boolean => (judged[tag] ??= !!fingerprintOf(knowledge, { tags: [names[tag]] }));
    const sums = new Accumulator(names.length);
    const settings: { holders: Sparse; company: Sparse; weight: number }[] = [];
    for (const { name } of source.systems.filter((system) => !system.private)) {
      for (const [part, weight] of [
        [resourceTagsPart, 1],
        [userTagsPart, PERSON_WEIGHT],
      ] as const) {
        const tags = await source.part(part, name);
        const company = sparseOf(sizeOf(tags), names.length, (row, into) => {
          sums.addRow(tags, row, 1);
          for (const [tag, share] of takeBest(sums, isKnown)) into.add(tag, share);
        });
        settings.push({ holders: transpose(tags), company, weight });
      }
    }
    const rows = names.map((_, tag) => {
      for (const { holders, company, weight } of judged[tag] === false ? settings : []) {
        for (const holder of columnsOf(holders, tag)) sums.addRow(company, holder, weight);
      }
      return takeBest(sums, isKnown);
    });
    const known = new Numbering();
    const found = rows
      .filter((row) => row.length)
      .map((row) => row.map(([tag, share]) => [known.of(names[tag]), share]));
    return {
      unknown: dictionaryOf(names.filter((_, tag) => rows[tag].length)),
      known: stringsOf(known.list),
      shares: sparseOf(found.length, known.list.length, (row, into) =>
        found[row].forEach(([tag, share]) => into.add(tag, share)),
      ),
    };
  },
};

/** Empties `sums`, and returns the known tags with the highest, as shares of their total. */
function takeBest(sums: Accumulator, isKnown: (tag: number) => boolean): [tag: number, share: number][] {
  const top = new TopK(COMPANIONS);
  for (const tag of sums.touched) if (isKnown(tag)) top.offer(tag, sums.sums[tag]);
  sums.clear();
  const best = top.ranked();
  const total = best.reduce((sum, { score }) => sum + score, 0);
  return best.map(({ item, score }) => [item, score / total]);
}

/** Adds the companions of a subject's unknown tags, which share each one's count. Without any, it is the same object. */
export function withCompanions({ unknown, known, shares }: Companions, subject: Subject): Subject {
  let tags: Map<string, number> | undefined;
  for (const [tag, count] of countsOf(subject)) {
    const row = find(unknown, normaliseTag(tag));
    if (row < 0) continue;
    tags ??= new Map(countsOf(subject));
    for (const [companion, share] of rowOf(shares, row)) {
      const name = stringAt(known, companion);
      tags.set(name, (tags.get(name) ?? 0) + count * share);
    }
  }
  return tags ? { text: subject.text, tags } : subject;
}
