import type { FileLayout, ImportReport } from '../../../shared/contract/import-report.ts';
import { formatCount } from '../../../shared/reporting/report.ts';
import { say } from '../../output.ts';

export interface ImportOutcome extends ImportReport {
  file: string;
  error?: string;
}

const REJECTED_SHOWN = 20;
const SKIPPED = {
  private: 'not public',
  reposts: 'reposted',
  erased: 'of erased people',
  neutral: 'neither liked nor disliked',
};

export function showOutcome({ file, counts, systems, skipped, rejected, notes, read, error }: ImportOutcome): void {
  if (error && !counts.rows) return;
  const nouns = ['assignment', 'interaction', 'dislike', 'removal', 'resource', 'link'] as const;
  const found = nouns.filter((noun) => counts[`${noun}s`]).map((noun) => formatCount(counts[`${noun}s`], noun));
  say(`${file}: ${found.join(', ') || 'nothing'} in ${formatCount(counts.rows, 'row')}`);
  for (const line of new Set(read.map(describe))) say(`  ${line}`);
  if (systems.length) say(`  ${systems.length > 1 ? 'Systems' : 'System'}: ${systems.join(', ')}`);
  for (const note of notes) say(`  ${note}`);
  const reasons = Object.entries(SKIPPED).flatMap(([reason, label]) => {
    const count = skipped[reason as keyof typeof SKIPPED];
    return count ? [`${count.toLocaleString('en')} ${label}`] : [];
  });
  if (counts.skipped) say(`  Skipped ${reasons.join(', ')}`);
  if (counts.rejected) say(`  Rejected ${formatCount(counts.rejected, 'row')}:`);
  for (const { file, line, message } of rejected.slice(0, REJECTED_SHOWN)) {
    say(`    ${file ? `${file}, ` : ''}line ${line}: ${message}`);
  }
  if (counts.rejected > REJECTED_SHOWN) say(`    and ${(counts.rejected - REJECTED_SHOWN).toLocaleString('en')} more`);
}

function describe({ file, format, columns, ignored, moreIgnored }: FileLayout): string {
  const fields = Object.entries(columns ?? {}).map(([field, name]) => (field === name ? field : `${field}=${name}`));
  const read = columns ? `Read ${file ? `${file} ` : ''}as ${format}: ${fields.join(', ')}` : `Read as ${format}`;
  const more = moreIgnored ? ` and ${moreIgnored} more` : '';
  return ignored?.length ? `${read}; ignored: ${ignored.join(', ')}${more}` : read;
}

export function throwFailures(outcomes: readonly ImportOutcome[]): void {
  const failures = outcomes.flatMap(({ file, error }) => (error ? [`${file}: ${error}`] : []));
  if (failures.length) throw new Error(failures.join('\n'));
}
