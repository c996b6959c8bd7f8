import { decodeHTML } from 'entities';

// No pattern reaches past the next `<`, so markup that is never closed takes no text with it.
const HIDDEN = /<(script|style)\b[^<>]*>[^<]*<\/\1>|<!--[^<]*-->/gi;
const BLOCK = /<\/?(?:p|br|div|li|tr|td|th|h[1-6]|d[dlt]|blockquote)\b[^<>]*>/gi;
const INLINE = /<\/?[a-z][^<>]*>/gi;

/** The text of some HTML, with a line for each block. */
export function stripMarkup(html: string): string {
  if (!html.includes('<')) return decodeHTML(html);
  const lines = html.replaceAll(HIDDEN, '').replaceAll(BLOCK, '\n').replaceAll(INLINE, '').split('\n');
  const filled = lines.map((line) => line.trim()).filter(Boolean);
  return decodeHTML(filled.join('\n'));
}
