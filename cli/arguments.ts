import { InvalidArgumentError } from 'commander';

export function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('It must be JSON.');
  }
}

/** Values separated by commas, in an option that may be repeated. */
export function list(text: string, before: string[] = []): string[] {
  return [...before, ...text.split(',').map((value) => value.trim())];
}
