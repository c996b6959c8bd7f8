/** A run-length encoding: each value, and how often it is repeated. */
export type Runs = [value: number, length: number][];

export function encodeRuns(values: readonly number[]): Runs {
  const runs: Runs = [];
  values.forEach((value, i) => {
    if (i && value === values[i - 1]) runs[runs.length - 1][1]++;
    else runs.push([value, 1]);
  });
  return runs;
}

export function decodeRuns(runs: Runs): number[] {
  const values: number[] = [];
  for (const [value, length] of runs) for (let i = 0; i < length; i++) values.push(value);
  return values;
}
