import { SaxesParser } from 'saxes';
import { Problem } from '../../core/problem.ts';

export const [ARTICLE, TEMPLATE, CATEGORY] = [0, 10, 14];

/** What a dump says of its wiki. */
export interface Site {
  /** Such as `simplewiki`. */
  name?: string;
  /** By name, in lower case. */
  namespaces: Map<string, number>;
  /** Whether titles that differ in the case of their first letter are different pages, as in Wiktionary. */
  isCaseSensitive: boolean;
}

export interface Title {
  namespace: number;
  /** Without the namespace. */
  name: string;
}

export interface WikiPage extends Title {
  site: Site;
  /** The target; '' in old dumps, which do not name it. */
  redirect?: string;
  /** Of the last revision. */
  wikitext: string;
}

/** Every wiki takes these beside its own language's names. */
const CANONICAL = {
  media: -2,
  special: -1,
  talk: 1,
  user: 2,
  project: 4,
  file: 6,
  image: 6,
  template: TEMPLATE,
  help: 12,
  category: CATEGORY,
};

/** A title, or the target of a link, in the form in which MediaWiki compares them. */
export function normaliseTitle({ namespaces, isCaseSensitive }: Site, written: string): Title {
  const full = written
    .split('#', 1)[0]
    .replaceAll(/[\u200e\u200f]/g, '')
    .replaceAll(/[\s_]+/g, ' ')
    .trim();
  const colon = full.indexOf(':');
  const namespace = colon > 0 ? namespaces.get(full.slice(0, colon).trim().toLowerCase()) : undefined;
  const name = namespace === undefined ? full : full.slice(colon + 1).trim();
  const first = name.charAt(0).toUpperCase();
  return { namespace: namespace ?? ARTICLE, name: isCaseSensitive || first.length > 1 ? name : first + name.slice(1) };
}

/** The pages of a MediaWiki XML export, one at a time. */
export async function* readPages(xml: AsyncIterable<string>): AsyncGenerator<WikiPage> {
  const site: Site = { namespaces: new Map(Object.entries(CANONICAL)), isCaseSensitive: false };
  const parser = new SaxesParser();
  const ready: WikiPage[] = [];
  let page: WikiPage | undefined;
  let text = '';
  let isExport = false;
  parser.on('opentag', ({ name }) => {
    isExport ||= name === 'mediawiki';
    if (!isExport) throw new Problem(400, `It is XML with <${name}> at its top, and not a MediaWiki export`);
    text = '';
  });
  parser.on('text', (more) => (text += more));
  parser.on('cdata', (more) => (text += more));
  parser.on('closetag', ({ name, attributes }) => {
    if (name === 'dbname') site.name = text;
    else if (name === 'case') site.isCaseSensitive = text === 'case-sensitive';
    else if (name === 'namespace' && text) site.namespaces.set(text.toLowerCase(), Number(attributes.key));
    else if (name === 'title') page = { site, ...normaliseTitle(site, text), wikitext: '' };
    else if (name === 'redirect' && page) page.redirect = attributes.title ?? '';
    else if (name === 'text' && page) page.wikitext = text;
    else if (name === 'page' && page) ready.push(page);
  });
  parser.on('error', ({ message }) => {
    throw new Problem(400, `It is not a whole MediaWiki XML export (${message})`);
  });
  for await (const piece of xml) {
    parser.write(piece);
    yield* ready.splice(0);
  }
  parser.close();
}
