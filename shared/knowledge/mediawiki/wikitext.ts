import { decodeHTML } from 'entities';
import type { Mention } from '../tables.ts';
import { ARTICLE, CATEGORY, type Site, normaliseTitle } from './pages.ts';

const UNPARSED = /<!--[^]*?(?:-->|$)|<(nowiki|pre|math|source|syntaxhighlight)\b[^<>/]*>[^]{0,20000}?<\/\1\s*>/gi;
const ASIDE = /<(ref|gallery|timeline|imagemap|score|graph|mapframe)\b[^<>]*(?<!\/)>[^]{0,20000}?<\/\1\s*>/gi;
/** HTML tags, switches, bold and italics, the marks of headings and lists, and the addresses of outside links. */
const MARKUP =
  /<\/?[a-z][^<>]*>|__[A-Z]+__|'{2,}|^[=*#:;]+ *|(?<!=)=+ *$|(?<!\[)\[(?:https?:)?\/\/[^\s\]]*([^[\]\n]*)\]/gim;
/** The lower-case letters after a link are part of it, as in `[[bus]]es`. */
const LINK = /\[\[([^[\]|\n]+)(?:\|([^[\]]*))?\]\](\p{Ll}*)/gu;
const OTHER_LANGUAGE = /^(?:[a-z]{2,3}(?:-[a-z]+)*|simple):[^|]*$/;
const OTHER_WIKI = /^[a-z-]+:\S/;
const MEDIA = /^[^|]*:[^|]*\.(?:jpe?g|png|gif|svg|ogg|webm)\s*(?:\||$)/i;

/** Removes comments, and elements such as `<nowiki>` whose content MediaWiki does not parse. */
export function stripUnparsed(wikitext: string): string {
  return wikitext.replaceAll(UNPARSED, '');
}

export function extractCategories(site: Site, wikitext: string): string[] {
  const targets = Array.from(wikitext.matchAll(/\[\[([^[\]|{}\n:]+:[^[\]|{}\n]+)[|\]]/g), ([, target]) =>
    normaliseTitle(site, decodeHTML(target)),
  );
  return targets.filter(({ namespace, name }) => namespace === CATEGORY && name).map(({ name }) => name);
}

export function extractTemplates(site: Site, wikitext: string): string[] {
  return Array.from(wikitext.matchAll(/\{\{([^{}|#<]{1,100})[|}]/g), ([, name]) => normaliseTitle(site, name).name);
}

export function stripTemplates(wikitext: string): string {
  return dropNested(wikitext, /(\{\{)|\}\}/g);
}

/** An article's running text, and its links to other articles. */
export function extractProse(site: Site, wikitext: string): { text: string; mentions: Mention[] } {
  const running = dropNested(stripTemplates(wikitext.replaceAll(ASIDE, '')), /^[ :]*(?:(\{\|)|\|\})/gm);
  const isEmbedded = (link: string): boolean =>
    normaliseTitle(site, link.split('|', 1)[0]).namespace !== ARTICLE || MEDIA.test(link) || OTHER_LANGUAGE.test(link);
  const linked = dropNested(running, /(\[\[)|\]\]/g, isEmbedded)
    .replaceAll(MARKUP, '$1')
    .replaceAll(/\n\s*\n/g, '\n\n')
    .trim();

  const mentions: Mention[] = [];
  let [text, done] = ['', 0];
  for (const { 0: whole, 1: target, 2: label, 3: trail, index } of linked.matchAll(LINK)) {
    text += decodeHTML(linked.slice(done, index));
    const [start, bare] = [text.length, decodeHTML(target).replace(/^:/, '')];
    text += decodeHTML(label?.trim() || bare.trim()) + trail;
    const { namespace, name } = normaliseTitle(site, bare);
    if (namespace === ARTICLE && name && !OTHER_WIKI.test(bare)) mentions.push([start, text.length, name]);
    done = index + whole.length;
  }
  return { text: text + decodeHTML(linked.slice(done)), mentions };
}

/** Removes what stands between matching brackets, of which the first group matches the opening one. */
function dropNested(text: string, brackets: RegExp, isDropped: (inside: string) => boolean = () => true): string {
  const kept: string[] = [];
  const open: { pieces: number; inside: number }[] = [];
  let done = 0;
  for (const { 0: bracket, 1: opening, index } of text.matchAll(brackets)) {
    kept.push(text.slice(done, index));
    done = index + bracket.length;
    if (opening) open.push({ pieces: kept.length, inside: done });
    const closed = opening ? undefined : open.pop();
    // A title has at most 255 bytes.
    if (closed && isDropped(text.slice(closed.inside, Math.min(index, closed.inside + 300))))
      kept.length = closed.pieces;
    else kept.push(bracket);
  }
  return kept.join('') + text.slice(done);
}
