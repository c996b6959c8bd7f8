import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { FlatParser, postToRow } from './personal.ts';
import type { DataFile, Row } from './row.ts';
import type { TextSource } from './text.ts';

/** Undefined unless the text is a Netscape bookmark file, which browsers and most services write, or Pocket's HTML. */
export function openBookmarks(text: TextSource): DataFile | undefined {
  const rows = (): AsyncIterable<Row[]> => readRows(text);
  if (!/^\s*</.test(text.head)) return undefined;
  if (/<title>Pocket Export|<a [^<>]*time_added=/i.test(text.head)) {
    return { layout: { format: 'Pocket export' }, system: 'pocket', rows };
  }
  const isNetscape = /<!DOCTYPE NETSCAPE-Bookmark|<dt>\s*<a\s/i.test(text.head);
  return isNetscape ? { layout: { format: 'bookmark file' }, system: 'bookmarks', rows } : undefined;
}

interface Bookmark {
  line: number;
  attributes: Record<string, string | undefined>;
  /** The title, and then the description. */
  text: string;
}

/** The elements that end a link's title and description. */
const BOUNDARIES = new Set(['a', 'dt', 'dl', 'li', 'ul', 'h1', 'h3']);

async function* readRows(text: TextSource): AsyncGenerator<Row[]> {
  const rows: Row[] = [];
  let link: Bookmark | undefined;
  let [line, written] = [1, 0];
  const finish = (): void => {
    // Firefox lists its saved searches among the bookmarks, and bookmarklets are programs.
    if (link?.attributes.href && !/^(place|javascript|data):/i.test(link.attributes.href)) rows.push(toRow(link));
    link = undefined;
  };
  const parser = new FlatParser({
    onopentag(name, attributes) {
      if (BOUNDARIES.has(name)) finish();
      if (name === 'a') link = { line, attributes, text: '' };
      else if (link && (name === 'dd' || name === 'br')) link.text = `${link.text.trimEnd()}\n`;
    },
    ontext(part) {
      if (link && link.text.length < LIMITS.titleLength) link.text += part;
    },
    onend: finish,
  });
  for await (const piece of text.open()) {
    for (const part of piece.split(/(?<=\n)/)) {
      parser.write(part);
      line += Number(part.endsWith('\n'));
    }
    if ((written += piece.length) - parser.endIndex > LIMITS.rowLength) {
      throw new Problem(413, `An element that reaches line ${line} is longer than ${LIMITS.rowLength} characters.`);
    }
    yield rows.splice(0);
  }
  parser.end();
  yield rows;
}

function toRow({ line, attributes, text }: Bookmark): Row {
  const { href, tags, add_date, time_added, description } = attributes;
  if (/^(1|true|yes)$/i.test(attributes.private ?? '')) return postToRow('private', line);
  // Pocket gives the address as the title of a page that has none.
  const texts = [text.trim() === href ? '' : text, description];
  return postToRow({ resource: href, tags: tags?.split(','), time: add_date ?? time_added, texts }, line);
}
