import type { VNode } from 'preact';
import { formatAge } from '../../format.ts';
import { useCall, useList } from '../../load.ts';
import { hrefOf, type PageProps } from '../../place.ts';
import { Card, Heading } from '../../ui/layout.tsx';
import { Empty, Listed, Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { NoTarget, targetsIn } from '../../views/targets.tsx';
import { isOver, Job, JobState, titleFor } from './job.tsx';
import { JobForms } from './job-forms.tsx';

export function ReportsPage({ query }: PageProps): VNode {
  return query.job ? <Job key={query.job} id={query.job} /> : <Overview />;
}

function Overview(): VNode {
  const jobs = useList('listJobs', { limit: 20 }, (page) => page.jobs.filter(({ type }) => type !== 'build'), {
    until: ({ rows }) => rows.every(isOver),
  });
  const empty = (
    <Empty icon="reports" title="No reports yet">
      Each stays here for 30 days.
    </Empty>
  );
  return (
    <>
      <Heading level={1} title="Reports" lead="The experiments of the two papers, run on your own data." />
      <Loaded load={useCall('listSystems', {})}>
        {(listing) => (targetsIn(listing).length ? <JobForms targets={targetsIn(listing)} /> : <NoTarget />)}
      </Loaded>
      <Card title="Recent reports">
        <Listed load={jobs} empty={empty}>
          {(rows) => (
            <Table
              label="Recent reports"
              rows={rows}
              columns={[
                {
                  head: 'Report',
                  cell: ({ id, type }) => (
                    <a class="title" href={hrefOf('reports', { job: id })}>
                      {titleFor(type)}
                    </a>
                  ),
                },
                { head: 'Started', cell: ({ createdAt }) => formatAge(createdAt) },
                { head: 'State', cell: (job) => <JobState {...job} /> },
              ]}
            />
          )}
        </Listed>
      </Card>
    </>
  );
}
