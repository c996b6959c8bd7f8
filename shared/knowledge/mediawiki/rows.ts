import { ARTICLE, CATEGORY, type WikiPage, TEMPLATE, normaliseTitle } from './pages.ts';
import { stripUnparsed, extractCategories, extractProse, extractTemplates, stripTemplates } from './wikitext.ts';

/** The tables of a folder that a dump fills. */
export type TableName = 'categories' | 'articles' | 'redirects' | 'texts' | Marked;
type Marked = 'disambiguations' | 'maintenance';

/** A page is marked by one of MediaWiki's behaviour switches, in its own text or in a template's. */
const SWITCHES = { disambiguations: '__DISAMBIG__', maintenance: '__HIDDENCAT__' };

/** English templates that set a switch, known by name because they may do it indirectly or be missing from a dump. */
const ENGLISH = {
  disambiguations: /^(dab|disamb|disambig|hndis|geodis|numberdis|(?!italic|r )([\w -]+ )?disambiguation)$/i,
  maintenance: /^(hiddencat|(hidden|tracking|maintenance|wikipedia|stub|monthly clean-?up) category)$/i,
};

/**
 * Turns pages into the lines of tables. A dump may hold a template after the pages that use it, so `used` lines name
 * the templates of each page, and `resolveMark` tells at the end which of those lines mark their page.
 */
export class DumpRows {
  readonly #marking = new Set<string>();

  *convert(page: WikiPage): Generator<[table: TableName | 'used', line: string]> {
    const { site, namespace, name } = page;
    if (namespace !== ARTICLE && namespace !== CATEGORY && namespace !== TEMPLATE) return;
    const wikitext = stripUnparsed(page.wikitext);
    if (page.redirect !== undefined || /^\s*#redirect/i.test(wikitext)) {
      const target = normaliseTitle(site, page.redirect || (/\[\[([^\]|]*)/.exec(wikitext)?.[1] ?? ''));
      if (namespace === ARTICLE && target.namespace === ARTICLE && target.name)
        yield ['redirects', `${name}\t${target.name}`];
      return;
    }
    if (namespace === TEMPLATE) {
      const included = stripTemplates(wikitext.replaceAll(/<noinclude>[^]*?(?:<\/noinclude>|$)/g, ''));
      for (const [table, mark] of Object.entries(SWITCHES))
        if (included.includes(mark)) this.#marking.add(`${table}\t${name}`);
      return;
    }
    const table = namespace === ARTICLE ? 'disambiguations' : 'maintenance';
    const templates = new Set(extractTemplates(site, wikitext));
    const isMarked = wikitext.includes(SWITCHES[table]) || templates.values().some((used) => ENGLISH[table].test(used));
    if (isMarked || name.endsWith(' (disambiguation)')) return yield [table, name];
    for (const template of templates) yield ['used', `${table}\t${template}\t${name}`];
    for (const category of extractCategories(site, wikitext))
      yield [namespace === ARTICLE ? 'articles' : 'categories', `${name}\t${category}`];
    if (namespace === ARTICLE) yield ['texts', JSON.stringify({ title: name, ...extractProse(site, wikitext) })];
  }

  resolveMark(used: string): [table: Marked, line: string] | undefined {
    const [table, template, page] = used.split('\t');
    return this.#marking.has(`${table}\t${template}`) ? [table as Marked, page] : undefined;
  }
}
