import type { Output } from '../../../client/client.ts';
import { renderReport } from '../../../shared/reporting/render.ts';
import { STYLE } from '../../../shared/reporting/style.ts';
import { findJob } from '../../../shared/services/jobs/jobs.ts';
import { adoptStyles } from '../../adopt-styles.ts';

adoptStyles(STYLE);

/** A finished job's report, as its HTML file shows it. */
export async function draw({ type, result }: Output<'getJob'>): Promise<HTMLElement> {
  return renderReport<HTMLElement>(await findJob(type).report!(result), document);
}
