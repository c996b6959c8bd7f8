import type { VNode } from 'preact';
import type { Input } from '../../../client/client.ts';
import { useCall } from '../../load.ts';
import { goTo } from '../../place.ts';
import { useSession } from '../../session.ts';
import { Field, Form, given, Options } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { NAMES } from './job.tsx';

const PROTOCOLS = {
  folds: 'Newcomers, in five folds',
  'leave-one-out': 'One at a time, without auto',
  warming: 'As newcomers warm up',
};

/** A form for each kind of report. The command line has the rarer settings. */
export function Starters({ targets }: { targets: string[] }): VNode {
  const { client } = useSession();
  const topics = useCall('getKnowledge', {}).value?.topics ?? [];
  const start = async (input: Input<'startJob'>): Promise<void> =>
    goTo('reports', { job: (await client.startJob(input)).id });
  const evaluate = (fields: FormData): Promise<void> =>
    start({
      type: 'evaluate',
      system: fields.get('system') as string,
      protocol: fields.get('protocol') as keyof typeof PROTOCOLS,
    });
  const compareTopics = (fields: FormData): Promise<void> =>
    start({ type: 'topics', within: given(fields, 'within'), minVotes: Number(fields.get('minVotes')) });
  return (
    <div class="columns starters">
      <Card
        title={NAMES.evaluate}
        lead="Which strategy serves newcomers best? It hides people, and predicts what they did."
      >
        <Form submit="Evaluate" action={evaluate}>
          <Field label="Target system">
            <select name="system">
              <Options names={targets} />
            </select>
          </Field>
          <Field label="Protocol">
            <select name="protocol">
              {Object.entries(PROTOCOLS).map(([protocol, label]) => (
                <option value={protocol}>{label}</option>
              ))}
            </select>
          </Field>
        </Form>
      </Card>
      <Card
        title={NAMES.analyse}
        lead="What does a second system add? It compares the profiles that people have in each."
      >
        <Form submit="Analyse" action={() => start({ type: 'analyse' })}>
          <ul class="muted points">
            <li>How large and how varied profiles are</li>
            <li>How much of a profile two systems share</li>
            <li>What joining them adds in entropy</li>
            <li>How many people share each tag</li>
          </ul>
        </Form>
      </Card>
      <Card
        title={NAMES.topics}
        lead="What is each system about, and which topics go with a higher score for a resource?"
      >
        <Form submit="Compare topics" action={compareTopics}>
          <Field label="Topic to break down">
            <select name="within">
              <option value="">The default</option>
              <Options names={topics} />
            </select>
          </Field>
          <Field label="Fewest votes for a score to count">
            <input name="minVotes" type="number" min={0} placeholder="0" />
          </Field>
        </Form>
      </Card>
    </div>
  );
}
