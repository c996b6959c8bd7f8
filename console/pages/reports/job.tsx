import type { VNode } from 'preact';
import type { Output } from '../../../client/client.ts';
import { JOBS } from '../../../shared/services/jobs/jobs.ts';
import { formatTime } from '../../format.ts';
import { useCall, useLoad } from '../../load.ts';
import { formatHref } from '../../place.ts';
import { Icon } from '../../ui/icon.tsx';
import { Badge, Bar, Heading } from '../../ui/layout.tsx';
import { Failure, Loaded } from '../../ui/states.tsx';

type JobStatus = Output<'getJob'>;

/** A job's record may outlive its definition. */
export function findTitle(type: string): string {
  return JOBS.find(({ definition }) => definition.type === type)?.definition.title ?? type;
}

export function isOver({ state }: JobStatus): boolean {
  return state === 'done' || state === 'failed';
}

export function JobState(job: JobStatus): VNode {
  if (isOver(job)) return <Badge tone={job.state === 'done' ? 'good' : 'bad'}>{job.state}</Badge>;
  return <Badge tone="busy">{`${job.state} ${Math.round(100 * job.progress)}%`}</Badge>;
}

/** Follows a job, and then shows its report. */
export function Job({ id }: { id: string }): VNode {
  const load = useCall('getJob', { id }, { until: isOver });
  const { type, createdAt, state, report, files = {} } = load.value ?? {};
  return (
    <>
      <div class="row between">
        <a class="back" href={formatHref('reports')}>
          <Icon name="back" /> All reports
        </a>
        <div class="row">
          {Object.entries(files).map(([name, link]) => (
            <a class="button" href={link} target="_blank" rel="noreferrer">
              <Icon name="download" /> {name}
            </a>
          ))}
        </div>
      </div>
      {!(state === 'done' && report) && (
        <Heading
          level={1}
          title={type ? findTitle(type) : 'Report'}
          lead={createdAt && `Started ${formatTime(createdAt)}`}
        />
      )}
      <Loaded load={load} rows={8}>
        {(job) => {
          if (job.state === 'failed') return <Failure error={{ message: job.message ?? 'The job failed.' }} />;
          if (job.state === 'done') return job.report && <Report {...job} />;
          return (
            <div class="card stack">
              <div class="row between">
                <span class="muted">It goes on if you leave this page.</span>
                <JobState {...job} />
              </div>
              <Bar share={job.progress} />
            </div>
          );
        }}
      </Loaded>
    </>
  );
}

/** The chart code is most of the console's weight, so it is fetched only here. */
function Report(job: JobStatus): VNode {
  return (
    <Loaded load={useLoad(async () => (await import('./draw.ts')).draw(job))} rows={8}>
      {(report) => <div ref={(holder) => holder?.replaceChildren(report)} />}
    </Loaded>
  );
}
