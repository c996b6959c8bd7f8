import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { countLineBreaks, type TextSource } from './text.ts';

// A bookmark file only looks like HTML: services write titles and descriptions into it unescaped. So it is cut into
// entries before any markup is parsed, and no markup can reach from one entry into the next.

/** A bookmark's link, title and description, and whatever else stands before the next bookmark. */
export interface BookmarkEntry {
  line: number;
  html: string;
}

/** An attribute that exporters write, and that a link in somebody's text does not have. */
const EXPORTED = String.raw`[^<>]*?[\s"'](?:add_date|time_added|last_modified|tags)\s*=|[^<]*?[\s"']private\s*=`;
const LINK = new RegExp(String.raw`(?:<(?<item>dt|li)>\s{0,99})?<a(?=\s)(?<exported>(?=${EXPORTED})\s)?`, 'gi');

const PRIVATE =
  /[\s"'](?:private\s*=(?!\s*["']?(?:0|false|no|off)\b|\s*(?:""|''))|(?:shared|public)\s*=\s*["']?(?:0|false|no)\b|visibility\s*=\s*["']?private)/i;

/** Looks at the text and not at parsed attributes, among which a stray quote could hide the mark. */
export const hasPrivateMark = (html: string): boolean => PRIVATE.test(html);

/** From one link to the next. */
interface Stretch extends BookmarkEntry {
  /** The list item that the link opens, if any. */
  item?: string;
  isExported: boolean;
}

/** `item` is the element that holds a bookmark. */
export async function* readEntries(text: TextSource, item: 'dt' | 'li'): AsyncGenerator<BookmarkEntry[]> {
  let entry: Stretch | undefined;
  let [isPrivate, isDescribed, before] = [false, false, ''];
  for await (const stretches of readStretches(text)) {
    const entries: BookmarkEntry[] = [];
    for (const stretch of stretches) {
      // A plain link in a list may be the next bookmark, or part of this one's text. In doubt, it stays private.
      const startsLine = item === 'li' || /[\r\n]\s*(<hr>\s*)?$/i.test(before.slice(-100));
      const isText = entry?.isExported && (!startsLine || (isPrivate && (isDescribed || !/<\/a>/i.test(before))));
      if (stretch.isExported || (stretch.item === item && !isText)) {
        if (entry) entries.push(entry);
        [entry, isPrivate, isDescribed] = [{ ...stretch }, false, false];
      } else if (entry && (entry.html += stretch.html).length > LIMITS.rowLength) throw tooLong(entry.line);
      before = stretch.html;
      isPrivate ||= hasPrivateMark(before);
      isDescribed ||= /<dd\b/i.test(before);
    }
    yield entries;
  }
  if (entry) yield [entry];
}

async function* readStretches(text: TextSource): AsyncGenerator<Stretch[]> {
  let [line, rest] = [1, ''];
  /** Unless the text is at its end, the last link may be unfinished, and waits. */
  const cut = (isEnd: boolean): Stretch[] => {
    const links = [...rest.matchAll(LINK)];
    let from = links[0]?.index ?? 0;
    line += countLineBreaks(rest.slice(0, from));
    const stretches = links.slice(0, isEnd ? undefined : -1).map(({ groups }, i): Stretch => {
      const html = rest.slice(from, (from = links[i + 1]?.index ?? rest.length));
      const stretch = { line, html, item: groups!.item?.toLowerCase(), isExported: Boolean(groups!.exported) };
      line += countLineBreaks(html);
      return stretch;
    });
    rest = rest.slice(from);
    return stretches;
  };
  for await (const piece of text.open()) {
    rest += piece;
    yield cut(false);
    if (rest.length > LIMITS.rowLength) throw tooLong(line);
  }
  yield cut(true);
}

function tooLong(line: number): Problem {
  return new Problem(413, `The bookmark on line ${line} is longer than ${LIMITS.rowLength} characters.`);
}
