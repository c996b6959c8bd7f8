import { InvalidArgumentError } from 'commander';

export function json(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InvalidArgumentError('It must be JSON.');
  }
}

export function positive(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  return Number(text);
}

/** Values separated by commas, in an option that may be repeated. */
export function list(text: string, before: string[] = []): string[] {
  return [...before, ...text.split(',').map((value) => value.trim())];
}
