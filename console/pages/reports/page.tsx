import type { VNode } from 'preact';
import { formatAge } from '../../format.ts';
import { useCall, useList } from '../../load.ts';
import { formatHref, type PageProps } from '../../place.ts';
import { Card, Heading } from '../../ui/layout.tsx';
import { Empty, Listed, Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { NoTarget, listTargets } from '../../views/targets.tsx';
import { isOver, Job, JobState, findTitle } from './job.tsx';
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
        {(listing) => (listTargets(listing).length ? <JobForms targets={listTargets(listing)} /> : <NoTarget />)}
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
                    <a class="title" href={formatHref('reports', { job: id })}>
                      {findTitle(type)}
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
