import { hashText } from '../../core/hash.ts';
import { Problem } from '../../core/problem.ts';
import type { ArticleText, Tables } from '../../knowledge/tables.ts';

/** The size of the paper's random sample. */
const MAX_HELD = 10_000;

/** Sets aside the texts of a tenth of the articles. The rest keep their titles and categories, and nothing they link. */
export async function holdOut(tables: Tables): Promise<{ held: ArticleText[]; rest: Tables }> {
  let held: ArticleText[] = [];
  let every = 10;
  let hasLinks = false;
  const isHeld = ({ title }: ArticleText): boolean => hashText(title) % every === 0;
  for await (const text of tables.texts()) {
    hasLinks ||= text.mentions.length > 0;
    if (isHeld(text) && held.push(text) > MAX_HELD) {
      every *= 2;
      held = held.filter(isHeld);
    }
  }
  if (!held.length) {
    throw new Problem(
      400,
      "The check holds out a tenth of the articles' texts, and the source has too few. It needs a dump, or texts.jsonl",
    );
  }
  const rest: Tables = {
    ...tables,
    // A table of anchors may have been counted over all the texts.
    anchors: () => (hasLinks ? [] : tables.anchors()),
    async *texts() {
      for await (const text of tables.texts()) if (!isHeld(text)) yield text;
    },
  };
  return { held, rest };
}
