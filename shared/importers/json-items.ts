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
const TOKEN = /"[^"\\]*(?:\\[^][^"\\]*)*"|["[\]{}]|[^\s,"[\]{}]+/g;

/** The values from `start` on: those of the array that opens just before it, or all that follow one another. */
export async function* readValues(text: TextSource, start: number): AsyncGenerator<JsonItem[]> {
  let line = 1 + countLineBreaks(text.head.slice(0, start));
  let [rest, isClosed] = ['', false];
  for await (const piece of text.open(start)) {
    const pending = rest + piece;
    const items: JsonItem[] = [];
    let [depth, from, done] = [0, 0, 0];
    for (const { 0: token, index } of pending.matchAll(TOKEN)) {
      if (!depth) from = index;
      if (token === '"' || (index + token.length === pending.length && !/["[\]{}]$/.test(token))) break;
      depth += token === '{' || token === '[' ? 1 : token === '}' || token === ']' ? -1 : 0;
      if (depth > LIMITS.nesting) throw new Problem(400, `The JSON is nested more than ${LIMITS.nesting} deep.`);
      if (depth > 0) continue;
      if ((isClosed = depth < 0)) break;
      const json = pending.slice(from, index + token.length);
      line += countLineBreaks(pending.slice(done, from));
      items.push({ line, json });
      line += countLineBreaks(json);
      done = index + token.length;
    }
    yield items;
    rest = pending.slice(done);
    if (isClosed) {
      if (start && !rest.slice(rest.indexOf(']')).includes('[')) return;
      throw new Problem(400, `The JSON has a bracket too many, or a second list, after line ${line}.`);
    }
    if (rest.length > LIMITS.rowLength) throw tooLong(line);
  }
  if (start || rest.trim()) throw new Problem(400, `The JSON is cut short after line ${line}.`);
}

function tooLong(line: number): Problem {
  return new Problem(413, `The item on line ${line} is longer than ${LIMITS.rowLength} characters.`);
}
