import { formatCount } from '../shared/reporting/report.ts';

export { formatCount, formatNumber, formatPercent } from '../shared/reporting/report.ts';

const MINUTES = { day: 24 * 60, hour: 60, minute: 1 } as const;

/** A name such as `minVotes` or `top-tags` in words. */
export function toLabel(name: string): string {
  const words = name.replaceAll(/(?=[A-Z])|-/g, ' ').toLowerCase();
  return words[0].toUpperCase() + words.slice(1);
}

/** A call costs a fraction of a cent, so a small amount keeps two significant digits. */
export function formatAmount(millionths: number, currency: string): string {
  const digits = millionths ? Math.min(6, Math.max(2, 8 - String(millionths).length)) : 2;
  const style = { style: 'currency', currency, minimumFractionDigits: digits, maximumFractionDigits: digits } as const;
  return (millionths / 1e6).toLocaleString('en', style);
}

export function formatAge(time: string): string {
  const minutes = (Date.now() - Date.parse(time)) / 60_000;
  const unit = (['day', 'hour', 'minute'] as const).find((name) => minutes >= MINUTES[name]);
  return unit ? `${formatCount(Math.floor(minutes / MINUTES[unit]), unit)} ago` : 'just now';
}

export function formatTime(time: string): string {
  return new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
}
