import { LIMITS } from '../contract/limits.ts';
import { TOKEN } from './json-items.ts';

/** The usual keys of a file's items, the likeliest first. */
const LIST_KEYS =
  'orderedItems bookmarks data events records resources results rows entries items posts products links collections'.split(
    ' ',
  );
/** An object with one of these keys is itself an item, whatever lists it holds. */
const ITEM_KEY = /^(id|url|href|(user|resource|item)(_?id)?)$/i;

/** An event's `items` are what it is about, and no catalogue. */
const EVENT_KEY = /^event(_?(name|type))?$/i;

const BARE_LIST = /^\s*(window\.YTD\.tweets?\.part\d+\s*=\s*\[|\[(?=\s*[{\]]))/;

/** The text up to and including the bracket that opens the list of items. Undefined when the items are in no list. */
export function findListOpening(head: string): string | undefined {
  const [bare] = BARE_LIST.exec(head) ?? [];
  if (bare || !/^\s*\{/.test(head)) return bare;
  const lists = new Map<string, number>();
  const open: string[] = [];
  let [key, previous, isItem, isEvent, other] = ['', '', false, false, ''];
  for (const { 0: token, index } of head.matchAll(TOKEN)) {
    // Several objects follow one another.
    if (token === '{' && !open.length && previous) return undefined;
    if (token.startsWith(':')) key = previous.slice(1, -1);
    isEvent ||= open.length === 1 && EVENT_KEY.test(key);
    isItem ||= open.length === 1 && ITEM_KEY.test(key);
    if (token === '[' && !open.includes('[') && !lists.has(key)) {
      const holdsObjects = /^\s*\{/.test(head.slice(index + 1, index + 100));
      if (holdsObjects || key === 'orderedItems') lists.set(key, index + 1);
      if (holdsObjects && open.length === 1 && !/tag|label/i.test(key)) other ||= key;
    }
    if (token === '{' || token === '[') open.push(token);
    else if (token === '}' || token === ']') open.pop();
    if (open.length > LIMITS.nesting) break;
    previous = token;
  }
  const chosen = LIST_KEYS.find((name) => lists.has(name)) ?? (isItem ? '' : other);
  if (isEvent && /^(items|products)$/.test(chosen)) return undefined;
  return chosen ? head.slice(0, lists.get(chosen)) : undefined;
}
