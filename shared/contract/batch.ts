import { Problem } from '../core/problem.ts';

/** Checks a batch's entries one by one, so that an invalid one is rejected alone. */
export function parseEach<T>(
  entries: readonly unknown[],
  read: (entry: unknown) => T,
): { valid: T[]; rejected: { index: number; message: string }[] } {
  const [valid, rejected] = [[] as T[], [] as { index: number; message: string }[]];
  entries.forEach((entry, index) => {
    try {
      valid.push(read(entry));
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      rejected.push({ index, message: error.message });
    }
  });
  return { valid, rejected };
}
