import type { VNode } from 'preact';
import type { Client } from '../../../client/client.ts';
import { useLoad } from '../../load.ts';
import { goTo, type PageProps } from '../../place.ts';
import { useSession } from '../../session.ts';
import { Options, Select } from '../../ui/form.tsx';
import { Heading } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { listTargets } from '../../views/targets.tsx';
import { Newcomer } from './newcomer.tsx';

export function TryPage({ query }: PageProps): VNode {
  const { client } = useSession();
  const load = useLoad(() => pickExample(client, query.system), { on: query.system });
  const { targets = [], system } = load.value ?? {};
  const choice = system && (
    <label class="row">
      <span class="muted">Target system</span>
      <Select label="Target system" value={system} onChoose={(system) => goTo('try', { system })}>
        <Options names={targets} />
      </Select>
    </label>
  );
  return (
    <>
      <Heading
        level={1}
        title="Try it"
        lead="Be a newcomer: say a little, and see what Tagprint makes of it."
        tools={choice}
      />
      <Loaded load={load} rows={8}>
        {({ system, tags }) => <Newcomer key={system} system={system} startingTags={tags} />}
      </Loaded>
    </>
  );
}

/** So that the page opens on an example, it picks three of the system's own tags: two that go together, and one more. */
async function pickExample(
  client: Client,
  asked?: string,
): Promise<{ targets: string[]; system?: string; tags: string[] }> {
  const targets = listTargets(await client.listSystems({}));
  const system = targets.find((name) => name === asked) ?? targets[0];
  if (!system) return { targets, tags: [] };
  const suggest = async (tags: string[], limit: number): Promise<string[]> =>
    (await client.recommend({ system, kind: 'tags', tags, limit })).items.map(({ id }) => id);
  const popular = await suggest([], 6);
  const picked = popular.filter((_, rank) => rank % 3 === 2);
  return { targets, system, tags: [...new Set([...picked, ...(await suggest(picked.slice(0, 1), 1))])] };
}
