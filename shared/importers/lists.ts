import { LIMITS } from '../contract/limits.ts';
import { parseString } from './cells.ts';
import { badRow } from './record.ts';

/** As JSON, Python, PostgreSQL and R print a list. The group is what stands between the brackets. */
const BRACKETED = /^(?:\[([^[\]]*|["'{].*["'}])\]|\{([^{}]*)\}|c?\((["'].*["'],?)\)|character\(0\))$/s;
const QUOTED = String.raw`"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'`;
const ITEM = new RegExp(String.raw`${QUOTED}|[^,\s][^,]*`, 'g');
const NAME = new RegExp(String.raw`["']name["']:\s*(?:${QUOTED})`, 'g');
const ESCAPE = /\\(?:u([\da-f]{4})|(.))/gi;
const SEPARATORS = ['|', ';', ',', '\n', '、', '，'];

/** Tags or labels, from a JSON list of strings or of `{name}`, or from a cell. */
export function parseList(value: unknown, name: string): string[] | undefined {
  if (value === undefined) return undefined;
  const items: unknown[] = Array.isArray(value)
    ? value.map(getName)
    : split(parseString(value, name, LIMITS.rowLength)!);
  if (items.length > LIMITS.tagsPerItem) throw badRow(`The row has more than ${LIMITS.tagsPerItem} ${name}s.`);
  return items.map((item) => parseString(item ?? '', name, LIMITS.tagLength)!).filter(Boolean);
}

function getName(item: unknown): unknown {
  if (!(item instanceof Object)) return item;
  const { name, label, tag, title, text } = item as Record<string, unknown>;
  return name ?? label ?? tag ?? title ?? text ?? item;
}

function split(text: string): unknown[] {
  const [isBracketed, ...groups] = BRACKETED.exec(text) ?? [];
  if (isBracketed) return parseBracketed(groups.join('').trim());
  // Stack Exchange's dumps.
  if (/^(<[^<>]+>)+$/.test(text)) return text.split(/[<>]+/);
  const separator = SEPARATORS.find((mark) => text.includes(mark)) ?? (text.startsWith('#') ? / (?=#)/ : '|');
  return text.split(separator).map((item) => item.trim());
}

/** Objects without a name give one that is no text, and so reject their row. */
function parseBracketed(list: string): unknown[] {
  const holdsObjects = list.startsWith('{');
  const items = Array.from(
    list.matchAll(holdsObjects ? NAME : ITEM),
    ([bare, double, single]) => (double ?? single)?.replaceAll(ESCAPE, decodeEscape) ?? bare.trim(),
  );
  return holdsObjects && !items.length ? [{}] : items;
}

function decodeEscape(_escape: string, code: string, character?: string): string {
  return character ?? String.fromCharCode(Number.parseInt(code, 16));
}
