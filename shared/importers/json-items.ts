import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { countLineBreaks, type TextSource } from './text.ts';

// JSON files are cut into items, each of which is parsed alone. That bounds memory and gives every item its line.

export interface JsonItem {
  line: number;
  json: string;
}

/** Each line that is not blank. */
export async function* readLines(text: TextSource): AsyncGenerator<JsonItem[]> {
  let [line, rest] = [1, ''];
  const readItems = (lines: string[]): JsonItem[] =>
    lines.map((json) => ({ line: line++, json: json.trim() })).filter(({ json }) => json);
  for await (const piece of text.open()) {
    // A piece may end between the two characters of a Windows line end.
    const lines = (rest + piece).split(/\r?\n|\r(?!$)/);
    if (lines[0].length > LIMITS.rowLength) throw tooLong(line);
    rest = lines.pop()!;
    yield readItems(lines);
  }
  yield readItems([rest]);
}

/** A whole string, the start of one that the text so far does not finish, a bracket, or any other value. */
export const TOKEN = /"[^"\\]*(?:\\[^][^"\\]*)*"|["[\]{}]|[^\s,"[\]{}]+/g;

/**
 * The values from `start` on: those of the array that opens just before it, or all that follow one another. Bare arrays
 * that follow one another, as the pages of an API do, are one list. `onOtherList` is told of any other list of objects.
 */
export async function* readValues(
  text: TextSource,
  start: number,
  onOtherList?: () => void,
): AsyncGenerator<JsonItem[]> {
  const isWrapped = text.head.slice(0, start).includes('{');
  let line = 1 + countLineBreaks(text.head.slice(0, start));
  let [rest, isClosed] = ['', false];
  for await (const piece of text.open(start)) {
    const pending = rest + piece;
    const items: JsonItem[] = [];
    let [depth, from, done] = [0, 0, 0];
    for (const { 0: token, index } of pending.matchAll(TOKEN)) {
      if (isClosed && isWrapped) break;
      if (!depth) from = index;
      if (token === '"' || (index + token.length === pending.length && !/["[\]{}]$/.test(token))) break;
      const isEdge = start > 0 && !depth && token === (isClosed ? '[' : ']');
      if (isEdge) isClosed = !isClosed;
      else depth += token === '{' || token === '[' ? 1 : token === '}' || token === ']' ? -1 : 0;
      if (depth > LIMITS.nesting) throw new Problem(400, `The JSON is nested more than ${LIMITS.nesting} deep.`);
      if (depth < 0 || (isClosed && depth))
        throw new Problem(400, `The JSON has a bracket too many after line ${line}.`);
      if (depth > 0) continue;
      const json = pending.slice(from, index + token.length);
      line += countLineBreaks(pending.slice(done, from));
      if (!isEdge && !isClosed) items.push({ line, json });
      line += countLineBreaks(json);
      done = index + token.length;
    }
    yield items;
    rest = pending.slice(done);
    if (isClosed && isWrapped) {
      if (/\[\s*\{/.test(rest)) return onOtherList?.();
      rest = rest.trimEnd().slice(-1);
    }
    if (rest.length > LIMITS.rowLength) throw tooLong(line);
  }
  if (start ? !isClosed : rest.trim()) throw new Problem(400, `The JSON is cut short after line ${line}.`);
}

function tooLong(line: number): Problem {
  return new Problem(413, `The item on line ${line} is longer than ${LIMITS.rowLength} characters.`);
}

export function parseObject(json: string): object | undefined {
  try {
    // A numeric id beyond 2 ** 53 must keep its digits.
    const value: unknown = JSON.parse(json.replace(/,$/, ''), /[:[,]\s*\d{16}/.test(json) ? keepDigits : undefined);
    return value && typeof value === 'object' && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? context?.source : value;
}
