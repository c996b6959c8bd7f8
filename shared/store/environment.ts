/** The variables that the stack gives its functions. Only those that start jobs have `STATE_MACHINE`. */
export type Variable =
  | 'TABLE'
  | 'BUCKET'
  | 'IMPORT_QUEUE'
  | 'REFRESH_QUEUE'
  | 'ERASURE_QUEUE'
  | 'BUILD_QUEUE'
  | 'STATE_MACHINE'
  | 'PRICES'
  | 'CALLS_PER_SECOND';

export function environment(name: Variable | 'LAMBDA_TASK_ROOT'): string {
  const value = process.env[name];
  if (!value) throw new Error(`The environment variable ${name} is not set`);
  return value;
}
