import { describe, expect, test } from 'vitest';
import { corpusOf } from '../corpus.ts';
import { range, serve } from './app.ts';

const tagsOf = (r) => [8, 5, 7, 3, 11, 13].map((values) => `facet${values}is${r % values}`);
const tagging = (user, resource, tags) => tags.map((tag) => ({ system: 'shop', user, resource, tag }));
const ALL_TAGS = [...new Set(range(13).flatMap(tagsOf))];

describe.each([1, 8])('a shop with no catalogue, where %i tag and 36 only buy', (editors) => {
  const ask = serve(
    corpusOf([
      ...range(120).flatMap((r) => tagging(`editor${Math.floor(r / 8) % editors}`, `r${r}`, tagsOf(r))),
      ...range(36).flatMap((n) =>
        range(6).map((i) => ({ system: 'shop', user: `buyer${n}`, resource: `r${(n + 16 * i) % 104}` })),
      ),
      ...tagging('shill', 'spam', ALL_TAGS),
      ...range(120).flatMap((r) => tagging('copier', `r${r}`, ['buy-pills'])),
    ]),
  );

  test('puts a resource with all the picked tags first, bought or not, and lists no spam', async () => {
    for (const r of range(20).map((i) => 6 * i)) {
      const tags = tagsOf(r).slice(0, 3);
      const ids = (await ask({ tags, limit: 5 })).map(({ id }) => id);
      expect(ids[0]).toBe(`r${r}`);
      expect(ids).not.toContain('spam');
    }
  });

  test("lends buyers the editors' tags, but not one that is on everything", async () => {
    const items = await ask({ user: 'buyer1', kind: 'tags', includeSeen: true, fallback: false, limit: 100 });
    const ids = items.map(({ id }) => id);
    expect(ids).toEqual(expect.arrayContaining(tagsOf(1)));
    expect(ids).not.toContain('buy-pills');
  });
});
