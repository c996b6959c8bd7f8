import type { VNode } from 'preact';
import type { Input } from '../../../client/client.ts';
import type { Job } from '../../../shared/analytics/job.ts';
import { describeFields } from '../../../shared/contract/form.ts';
import { JOBS } from '../../../shared/services/jobs/jobs.ts';
import { toLabel } from '../../format.ts';
import { useCall } from '../../load.ts';
import { goTo } from '../../place.ts';
import { useSession } from '../../session.ts';
import { Form } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { type Choices, ParamField, readParam } from './param-field.tsx';

const REPORTING_JOBS = JOBS.map(({ definition }) => definition)
  .filter((job) => job.report !== undefined)
  .sort((a, b) => a.title.localeCompare(b.title, 'en'));

/** A form for each registered job that has a report. */
export function JobForms({ targets }: { targets: string[] }): VNode {
  const topics = useCall('getKnowledge', {}).value?.topics ?? [];
  return (
    <div class="columns job-forms">
      {REPORTING_JOBS.map((job) => (
        <JobForm job={job} choices={{ targets, topics }} />
      ))}
    </div>
  );
}

/** Shows the parameters that are required or have a title. The command line has the others. */
function JobForm({ job, choices }: { job: Job['definition']; choices: Choices }): VNode {
  const { client } = useSession();
  const { lead = `${job.description}.`, points, submit = toLabel(job.type) } = job.form ?? {};
  const fields = describeFields(job.params).filter(({ isRequired, meta }) => isRequired || meta.title);
  const start = async (entries: FormData): Promise<void> => {
    const params = Object.fromEntries(fields.map((field) => [field.name, readParam(field, entries)]));
    const { id } = await client.startJob({ type: job.type, ...params } as Input<'startJob'>);
    goTo('reports', { job: id });
  };
  return (
    <Card title={job.title} lead={lead}>
      <Form submit={submit} action={start}>
        {points && (
          <ul class="muted points">
            {points.map((point) => (
              <li>{point}</li>
            ))}
          </ul>
        )}
        {fields.map((field) => (
          <ParamField field={field} choices={choices} />
        ))}
      </Form>
    </Card>
  );
}
