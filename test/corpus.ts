import { personId } from '../shared/domain/activity.ts';
import { assemble } from '../shared/domain/assemble.ts';
import { ShardBuilder } from '../shared/domain/shard.ts';

/** A corpus from distinct rows `{system, user, resource?, tag?, time?, verb?, text?}` and catalogue entries. */
export function corpusOf(rows, resources = [], privateSystems = []) {
  const shard = new ShardBuilder();
  for (const [user, own] of Map.groupBy(rows, (row) => row.user)) {
    const activity = own.map((row) => ({ resource: '', tag: '', verb: 'add', time: 0, ...row }));
    shard.add({ id: personId({ user }), activity });
  }
  const names = new Set([...rows, ...resources].map(({ system }) => system));
  const systems = [...names].map((name) => ({ name, private: privateSystems.includes(name) }));
  return assemble(
    systems,
    [shard.finish()],
    resources.map((resource) => ({ added: 0, ...resource })),
  );
}
