import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { eventInput } from '../../shared/contract/event.ts';
import { toEvents, toFacts } from '../../shared/domain/events.ts';
import { mergeFacts } from '../../shared/store/people/facts.ts';

const event = fc.record(
  {
    type: fc.constantFrom('tag', 'untag', 'post', 'interact'),
    system: fc.constantFrom('shop', 'blog'),
    resource: fc.constantFrom('r', 's'),
    tags: fc.array(
      fc.string({ unit: 'binary', maxLength: 3 }).map((tag) => `x${tag.replaceAll('\0', '')}`),
      { maxLength: 3 },
    ),
    text: fc.constantFrom('', 'plain', 'about #jazz'),
    value: fc.integer({ min: -1, max: 1 }),
    time: fc.integer({ min: 0, max: 2 }),
  },
  { requiredKeys: ['type', 'system'] },
);

function stateAfter(events) {
  const facts = events.flatMap((one) => {
    try {
      return toFacts(one, 0);
    } catch (error) {
      if (error.name !== 'Problem') throw error;
      return [];
    }
  });
  return mergeFacts(facts.map((fact) => ({ ...fact, text: fact.text || undefined, sequence: 0 })));
}

const toLines = (facts) => facts.map((fact) => JSON.stringify(fact, Object.keys(fact).sort())).sort();

test("a person's exported events are valid, and state the same facts", async () => {
  const property = fc.property(fc.array(event, { maxLength: 12 }), (events) => {
    const activity = stateAfter(events);
    const exported = JSON.parse(JSON.stringify(toEvents({ id: 'ann', activity })));
    expect(toLines(stateAfter(exported.map((line) => eventInput.parse(line))))).toEqual(toLines(activity));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test('the same events give the same facts in any order, and however often', async () => {
  const property = fc.property(fc.array(event, { maxLength: 12 }), (events) => {
    expect(toLines(stateAfter([...events.toReversed(), ...events]))).toEqual(toLines(stateAfter(events)));
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});
