/** The variables that the stack gives its functions. The job function has no `STATE_MACHINE`, which would be a cycle. */
export type Variable =
  | 'TABLE'
  | 'BUCKET'
  | 'IMPORT_QUEUE'
  | 'REFRESH_QUEUE'
  | 'BUILD_QUEUE'
  | 'STATE_MACHINE'
  | 'PRICES';

export function environment(name: Variable | 'LAMBDA_TASK_ROOT'): string {
  const value = process.env[name];
  if (!value) throw new Error(`The environment variable ${name} is not set`);
  return value;
}
