import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Client, type Input, type Output, pages } from '../../../client/client.ts';
import { useCall } from '../../load.ts';
import { goTo, formatHref } from '../../place.ts';
import { useSession } from '../../session.ts';
import { Confirm } from '../../ui/confirm.tsx';
import { Form, Options, Select } from '../../ui/form.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Card, Heading } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Comparison } from '../../views/comparison.tsx';
import { Fingerprint } from '../../views/fingerprint.tsx';
import { NoTarget, listTargets } from '../../views/targets.tsx';
import { Overlap, SystemProfiles } from './profiles.tsx';

type PersonRef = Input<'eraseUser'>;
type Profile = Output<'getProfile'>;

/** An account that is not linked has no user to ask about, so its top tags stand in. */
const STAND_IN_TAGS = 100;

export function Person({ whom }: { whom: PersonRef }): VNode {
  const { client } = useSession();
  const load = useCall('getProfile', whom);
  const name = whom.user ?? whom.account!;
  const erase = async (): Promise<void> => goTo('people', { erasure: (await client.eraseUser(whom)).id });
  const tools = load.value && (
    <>
      <Form look="plain" submit="Export" action={() => download(client, whom, `${name}.jsonl`)} />
      <Confirm verb="Erase" question={`Erase ${name}?`} action={erase}>
        Their activity in every system and their linked accounts are deleted, and the models forget them. This cannot be
        undone.
      </Confirm>
    </>
  );
  return (
    <>
      <a class="back" href={formatHref('people')}>
        <Icon name="back" /> All people
      </a>
      <Heading
        level={1}
        title={name}
        lead={whom.user ? 'A user' : `An account in ${whom.system}, linked to no user`}
        tools={tools}
      />
      <Loaded load={load} rows={8}>
        {(profile) => {
          const tags = Object.values(profile.systems).flatMap((system) => system.tags.map(({ tag }) => tag));
          const subject = whom.user ? { user: whom.user } : { tags: tags.slice(0, STAND_IN_TAGS) };
          return (
            <>
              <div class="columns">
                <Card title="Fingerprint" lead="From their tags in every system.">
                  <Fingerprint topics={profile.fingerprint} subject={subject} />
                </Card>
                <Overlap systems={profile.systems} />
              </div>
              <SystemProfiles systems={profile.systems} />
              <Recommendations subject={subject} profile={profile} />
            </>
          );
        }}
      </Loaded>
    </>
  );
}

function Recommendations({ subject, profile }: { subject: Partial<Input<'recommend'>>; profile: Profile }): VNode {
  const [chosen, setChosen] = useState<string>();
  return (
    <Loaded load={useCall('listSystems', {})}>
      {(listing) => {
        const targets = listTargets(listing);
        if (!targets.length) return <NoTarget />;
        // Prefer a system where they are new, which shows a cold start.
        const system = chosen ?? targets.find((name) => !Object.hasOwn(profile.systems, name)) ?? targets[0];
        const choice = (
          <Select label="Target system" value={system} onChoose={setChosen}>
            <Options names={targets} />
          </Select>
        );
        return <Comparison request={{ ...subject, system }} tools={choice} />;
      }}
    </Loaded>
  );
}

/** JSON Lines, which an import reads back. */
async function download(client: Client, whom: PersonRef, fileName: string): Promise<void> {
  const answers = await Array.fromAsync(pages(client.exportUser, whom));
  const lines = answers.flatMap(({ records }) => records.map((record) => `${JSON.stringify(record)}\n`));
  const href = URL.createObjectURL(new Blob(lines));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  // A browser may read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
