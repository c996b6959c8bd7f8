import * as fc from 'fast-check';

// What people's data should come to, written without segments, stamps or links: groups of ids that share a log of facts.

export const SYSTEMS = ['shop', 'blog'];
const users = ['ann', 'bob', 'cy'].map((user) => ({ user }));
const accounts = SYSTEMS.map((system) => ({ system, account: 'ann' }));
export const IDENTITIES = [...users, ...accounts];

const anybody = fc.constantFrom(...IDENTITIES);
const system = fc.constantFrom(...SYSTEMS);

export const writes = fc
  .record({
    who: anybody,
    system,
    resource: fc.constantFrom('r', 's'),
    tag: fc.constantFrom('jazz', 'folk'),
    verb: fc.constantFrom('add', 'add', 'remove'),
    time: fc.integer({ min: 1, max: 3 }),
  })
  .map(({ who, ...fact }) => ({ type: 'write', who, fact: { ...fact, system: who.system ?? fact.system } }));

export const links = fc.record({ type: fc.constant('link'), who: anybody, into: fc.constantFrom(...users) });

export const erasures = fc
  .record({ who: anybody, system: fc.option(system, { nil: undefined, freq: 2 }) })
  .map(({ who, system: only }) => ({ type: 'erase', who, system: who.account ? undefined : only }));

export const unlinks = fc.record({ type: fc.constant('unlink'), who: fc.constantFrom(...accounts) });

export const drops = fc.record({ type: fc.constant('drop'), system });

export class PeopleModel {
  #groups = new Map(IDENTITIES.map((who) => [who, { facts: [] }]));

  together(a, b) {
    return this.#groups.get(a) === this.#groups.get(b);
  }

  apply({ type, who, fact, into, system: only }) {
    const group = this.#groups.get(who);
    if (type === 'write') group.facts.push({ ...fact, who });
    if (type === 'unlink') {
      const own = group.facts.filter((one) => one.who === who);
      group.facts = group.facts.filter((one) => one.who !== who);
      this.#groups.set(who, { facts: own });
    }
    if (type === 'erase') this.#erase(group, only);
    if (type === 'drop') for (const each of new Set(this.#groups.values())) this.#erase(each, only);
    if (type === 'link' && !this.together(who, into)) {
      const target = this.#groups.get(into);
      target.facts.push(...group.facts);
      for (const [other, its] of this.#groups) if (its === group) this.#groups.set(other, target);
    }
  }

  #erase(group, only) {
    group.facts = group.facts.filter((fact) => only && fact.system !== only);
    for (const [who, its] of this.#groups) {
      if (its === group && (!only || who.system === only)) this.#groups.set(who, { facts: [] });
    }
  }

  /** Sorted lines of `system tag count`. */
  tagsOf(who) {
    const { facts } = this.#groups.get(who);
    const subjectOf = (fact) => `${fact.system} ${fact.tag} ${fact.resource}`;
    const isRemoved = (fact) =>
      facts.some((other) => subjectOf(other) === subjectOf(fact) && other.verb === 'remove' && other.time >= fact.time);
    const held = new Set(facts.filter((fact) => !isRemoved(fact)).map(subjectOf));
    const byTag = Map.groupBy(held, (subject) => subject.slice(0, subject.lastIndexOf(' ')));
    return [...byTag].map(([tag, resources]) => `${tag} ${resources.length}`).sort();
  }
}
