/** The functions: each is `functions/NAME.ts`. Most new accounts stop at 3,008 MB, and `maxMegabytes` is for the others. */
export const FUNCTIONS = {
  api: { megabytes: 1769, seconds: 29 },
  import: { megabytes: 3008, seconds: 900 },
  refresh: { megabytes: 1769, seconds: 120 },
  schedule: { megabytes: 512, seconds: 30 },
  sweep: { megabytes: 1024, seconds: 900 },
  job: { megabytes: 3008, seconds: 900 },
  console: { megabytes: 1024, seconds: 10 },
} as const;

export const LEAST_MEGABYTES = 512;

export type FunctionName = keyof typeof FUNCTIONS;
