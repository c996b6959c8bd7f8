import type * as z from 'zod';
// Reached as `z.core`, this would put all of zod's locales into the bundle.
import { toDotPath } from 'zod/v4/core';
import { Problem } from '../core/problem.ts';

const SHOWN_ISSUES = 5;
const SHOWN_LENGTH = 300;

/** Throws a 400 that names each field at fault and the cause. */
export function parse<T>(schema: z.ZodType<T>, input: unknown): T {
  const { data, error } = schema.safeParse(input, { error: explainIssue });
  if (!error) return data;
  const issues = error.issues.slice(0, SHOWN_ISSUES).map(describe);
  const causes = issues.map(({ field, cause }) => (field ? `${field}: ${cause}` : cause));
  if (error.issues.length > SHOWN_ISSUES) causes.push(`and ${error.issues.length - SHOWN_ISSUES} more`);
  throw new Problem(400, causes.join('; '), { field: issues[0].field || undefined });
}

function explainIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') return 'Unknown field';
  if (issue.code === 'too_small' && issue.input === '') return 'Must not be empty';
  return issue.input === undefined ? 'Required' : undefined;
}

function describe(issue: z.core.$ZodIssue): { field: string; cause: string } {
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]] : issue.path;
  return { field: toDotPath(path).slice(0, SHOWN_LENGTH), cause: issue.message.slice(0, SHOWN_LENGTH) };
}
