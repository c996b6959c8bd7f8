import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { postToRow } from './personal.ts';
import { type DataFile, rejection, type Row } from './row.ts';
import { countLineBreaks, type TextSource } from './text.ts';

const ENTRY = /^[ \t]*@(?=[a-z]+\s*\{)/im;

/** Undefined unless the text is a BibTeX library. An entry's resource is its DOI, its address, or else its key. */
export function openBibtex(text: TextSource): DataFile | undefined {
  const [first = ''] = /^[ \t]*[^%\s].*/m.exec(text.head) ?? [];
  if (!ENTRY.test(first)) return undefined;
  return { layout: { format: 'BibTeX library' }, system: 'bibtex', rows: () => readRows(text) };
}

async function* readRows(text: TextSource): AsyncGenerator<Row[]> {
  let [line, rest] = [1, ''];
  const toRows = (entries: string[]): Row[] =>
    entries.flatMap((entry) => {
      const row = toRow(entry, line);
      line += countLineBreaks(entry);
      return row ?? [];
    });
  for await (const piece of text.open()) {
    const entries = (rest + piece).split(/^(?=[ \t]*@[a-z]+\s*\{)/im);
    rest = entries.pop()!;
    yield toRows(entries);
    if (rest.length > LIMITS.rowLength) {
      throw new Problem(413, `The entry on line ${line} is longer than ${LIMITS.rowLength} characters.`);
    }
  }
  yield toRows([rest]);
}

function toRow(entry: string, line: number): Row | undefined {
  const [opening, type, key] = /^\s*@(\w+)\s*\{\s*([^\s,]*)/.exec(entry) ?? [];
  if (!opening || /^(comment|string|preamble)$/i.test(type)) return undefined;
  const fields = parseFields(entry.slice(opening.length));
  if (!fields) return rejection(line, 'The entry opens a brace or a quote that is never closed.');
  const get = (name: string): string => decodeTex(fields.get(name) ?? '');
  const doi = get('doi').replace(/^https?:\/\/(dx\.)?doi\.org\//, '');
  const resource = doi ? `https://doi.org/${doi}` : fields.get('url') || key;
  // BibSonomy, which writes an `intrahash`, separates keywords with spaces.
  const tags = (get('keywords') || get('keyword')).split(fields.has('intrahash') ? ' ' : /[,;]/);
  return postToRow({ resource, tags, time: fields.get('added-at'), texts: [get('title'), get('abstract')] }, line);
}

/** Each `name = {value}`, `name = "value"` or `name = value`, up to the brace that ends the entry. */
function parseFields(body: string): Map<string, string> | undefined {
  const fields = new Map<string, string>();
  let [depth, isQuoted, from] = [0, false, 0];
  for (const { 0: mark, index } of body.matchAll(/\\.|[{}",]/g)) {
    if (mark === '"' && !depth) isQuoted = !isQuoted;
    depth += Number(mark === '{') - Number(mark === '}');
    if (depth >= 0 && (mark !== ',' || depth || isQuoted)) continue;
    const [, name, value] = /^([\w-]+)\s*=\s*(.*)$/s.exec(body.slice(from, index).trim()) ?? [];
    if (name) fields.set(name.toLowerCase(), /^["{]/.test(value) ? value.slice(1, -1).trim() : value);
    if (depth < 0) return fields;
    from = index + 1;
  }
  return undefined;
}

const ACCENTS: Record<string, string> = { '`': '\u0300', "'": '\u0301', '^': '\u0302', '~': '\u0303', '"': '\u0308' };

function decodeTex(tex: string): string {
  return tex
    .replaceAll(/\\([`'^~"])\{?\\?([a-z])/gi, (_, accent: string, letter: string) => letter + ACCENTS[accent])
    .replaceAll(/\\ss\b ?/g, 'ß')
    .replaceAll(/\\[a-z]+ ?(?=\{)|\\(?=[&%$#_])|[{}]/gi, '')
    .replaceAll(/\s+/g, ' ')
    .normalize();
}
