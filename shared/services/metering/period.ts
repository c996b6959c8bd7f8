import { Problem } from '../../core/problem.ts';

export const DAY_MS = 86_400_000;
const STATEMENT_DAYS = 366;

/** UTC days, as YYYY-MM-DD. Both are included. */
export interface Period {
  from: string;
  to: string;
}

export function dayOf(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

export function firstOfMonth(day: string): string {
  return `${day.slice(0, 8)}01`;
}

/** A statement's days, by default this month's. Those before the app was `created`, or after today, are free to ask for. */
export function resolvePeriod(asked: Partial<Period>, created: number): Period {
  const today = dayOf(Date.now());
  const { to = asked.from && asked.from > today ? asked.from : today, from = firstOfMonth(to) } = asked;
  if (from > to) throw new Problem(400, `from: Must not be after ${to}`, { field: 'from' });
  if (Math.min(Date.parse(to), Date.now()) - Math.max(Date.parse(from), created) >= STATEMENT_DAYS * DAY_MS) {
    throw new Problem(400, `from: At most ${STATEMENT_DAYS} days at a time`, { field: 'from' });
  }
  return { from, to };
}
