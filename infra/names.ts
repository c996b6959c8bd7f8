/** The stack's outputs. None is a secret. */
export type OutputName =
  | 'Url'
  | 'Table'
  | 'Bucket'
  | 'RefreshQueue'
  | 'ErasureQueue'
  | 'BuildQueue'
  | 'DeadLetterQueues'
  | 'AlarmTopic'
  | 'Settings';

export type Outputs = Record<OutputName, string>;

export const DEFAULT_STAGE = 'main';
export const LOCAL_STAGE = 'local';

export function stackName(stage: string): string {
  return `tagprint-${stage}`;
}
