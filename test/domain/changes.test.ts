import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges, groupHistories, compactHistory } from '../../shared/domain/changes.ts';

const edit = fc.oneof(
  {
    weight: 4,
    arbitrary: fc.record({ title: fc.string(), hidden: fc.boolean(), score: fc.nat() }, { requiredKeys: [] }),
  },
  { weight: 1, arbitrary: fc.constant({ deleted: true }) },
);
const accepted = fc
  .array(edit, { minLength: 1 })
  .map((edits) =>
    edits.map((fields, i) => ({ system: 's', id: 'r', sequence: i >> 1, position: i & 1, added: i, ...fields })),
  );
const deliveries = accepted.chain((changes) =>
  fc.tuple(fc.constant(changes), fc.shuffledSubarray([...changes, ...changes], { minLength: 2 * changes.length })),
);

function lastWriteWins(changes) {
  const since = changes.slice(changes.findLastIndex(({ deleted }) => deleted) + 1);
  const {
    sequence: _sequence,
    position: _position,
    ...fields
  } = Object.assign({}, ...(since.length ? since : changes.slice(-1)));
  return { ...fields, added: (since[0] ?? changes.at(-1)).added };
}

test('the latest value of each field wins, however changes are reordered, repeated or compacted', async () => {
  const property = fc.property(deliveries, fc.nat(20), ([changes, delivered], compactAt) => {
    expect(applyChanges(groupHistories(delivered)[0])).toEqual(lastWriteWins(changes));
    const compacted = groupHistories(changes.slice(0, compactAt)).flatMap(compactHistory);
    const late = delivered.filter((change, i) => i % 2 || changes.indexOf(change) >= compactAt);
    expect(applyChanges(groupHistories([...late, ...compacted])[0])).toEqual(lastWriteWins(changes));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
