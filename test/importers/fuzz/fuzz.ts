import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Problem } from '../../../shared/core/problem.ts';
import { read, trickle } from '../files.ts';

// `FUZZ_SECONDS=600 FUZZ_SEED=2 npm test -- test/importers/fuzz/table` is a long run.
const SEED = Number(process.env.FUZZ_SEED ?? 1);
const SECONDS = Number(process.env.FUZZ_SECONDS ?? 0);
const RUNS = 100;

/** Every address, tag, title and description of a private entry holds this, and no other text does. */
const SECRET = 'zqsecret';

/** Text made of a format's own syntax. */
export const hostile = (fragments: string[]) =>
  fc.array(fc.oneof(fc.constantFrom(...fragments), fc.constantFrom(' ', 'owl', 'é', '😀')), { maxLength: 5 });

/** Bookmarks whose titles and descriptions hold these fragments. `@` in one stands for the entry's own word. */
export function entriesWith(fragments: string[]) {
  const entry = fc.record({
    isPrivate: fc.boolean(),
    title: hostile(fragments),
    text: hostile(fragments),
    style: fc.nat(999),
  });
  return fc.array(entry, { minLength: 1, maxLength: 6 }).map((entries) =>
    entries.map(({ isPrivate, title, text, style }, i) => {
      const word = isPrivate ? SECRET : 'open';
      const join = (parts) => [word, ...parts, word].join('').replaceAll('@', word);
      return {
        isPrivate,
        style,
        url: `https://x.test/${word}/${i}`,
        tags: [`${word}a`, `${word}b`],
        title: join(title),
        text: join(text),
      };
    }),
  );
}

export const pick = (list, n: number) => list[n % list.length];

/** Deletes, inserts, repeats or cuts off, at a place that `at` chooses. */
function mutate(text: string, { kind, at, length, insert }): string {
  const from = at % (text.length + 1);
  const [before, after] = [text.slice(0, from), text.slice(from)];
  if (kind === 'delete') return before + after.slice(length);
  if (kind === 'repeat') return before + after.slice(0, length) + after;
  return kind === 'cut' ? before : before + insert.replaceAll('@', 'open') + after;
}

/** Records, or an error that a user can be shown. Anything else is thrown. */
async function attempt(content: string, step: number, options) {
  const result = await read(trickle(content, step), options).catch((error) => {
    if (!(error instanceof Problem)) throw error;
    return { error: error.message };
  });
  for (const message of result.rejected?.map(([, text]) => text) ?? [result.error]) {
    expect(message).toMatch(/^[A-Za-z].{9,}/);
    expect(message).not.toMatch(/undefined|\[object|NaN/);
  }
  return result;
}

/**
 * `files` gives `{parts, options}`. The file is its parts joined, and a part is `{text}`, with the `entry` that it holds
 * if it holds one. `isIntact` tells whether a private entry that is cut short can still be known for one.
 */
export function fuzzReader(name: string, files, fragments: string[], isIntact = (_text: string) => true): void {
  const mutation = fc.record({
    kind: fc.constantFrom('delete', 'insert', 'insert', 'repeat', 'cut'),
    part: fc.nat(99),
    at: fc.nat(9999),
    length: fc.integer({ min: 1, max: 30 }),
    insert: fc.oneof(fc.constantFrom(...fragments), fc.string({ unit: 'binary', maxLength: 3 })),
  });
  const mutations = fc.array(mutation, { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(
    files,
    mutations,
    fc.integer({ min: 16, max: 999 }),
    async ({ parts, options }, changes, step) => {
      const expectNoSecret = async (text: string) => {
        const result = await attempt(text, step, options);
        expect(JSON.stringify(result).toLowerCase(), text).not.toContain(SECRET);
        return result;
      };
      const open = parts.filter(({ entry }) => entry && !entry.isPrivate);
      const whole = parts.map(({ text }) => text).join('');

      // As it was written, the file gives each public entry and no other.
      const { facts, resources, error } = await expectNoSecret(whole);
      expect(error, whole).toBeUndefined();
      const found = new Set([...facts.map((fact) => fact[2]), ...resources.map(({ id }) => id)]);
      expect([...found], whole).toEqual(open.map(({ entry }) => entry.url));

      // No damage to the public entries lets a private one out, and nor does a download that stops early.
      const damaged = parts.map(({ text }) => text);
      for (const change of open.length ? changes : []) {
        const i = parts.indexOf(pick(open, change.part));
        damaged[i] = mutate(damaged[i], change);
      }
      await expectNoSecret(damaged.join(''));
      const cut = mutate(whole, { ...changes[0], kind: 'cut' });
      if (isIntact(cut)) await expectNoSecret(cut);

      // Damage anywhere may destroy a mark, but still gives records or a clear error.
      await attempt(changes.reduce(mutate, whole), step, options);
    },
  );

  test(
    `the ${name} reader stores nothing private, and gives records or a clear error`,
    { timeout: (SECONDS + 180) * 1000 },
    async () => {
      const end = Date.now() + SECONDS * 1000;
      let rounds = 0;
      do await fc.assert(property, { seed: SEED * 1e6 + rounds++, numRuns: RUNS, endOnFailure: true });
      while (Date.now() < end);
      if (SECONDS) console.log(`${name}: ${rounds * RUNS} files, each read whole and damaged in three ways`);
    },
  );
}
