import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { stringAt } from '../../shared/core/strings.ts';
import { computeFingerprint, nameTopics } from '../../shared/knowledge/fingerprints/fingerprint.ts';
import { selectConfidentLinks, linkEntities } from '../../shared/knowledge/fingerprints/link.ts';
import { openView } from '../../shared/knowledge/fingerprints/view.ts';
import { buildKnowledge } from '../../shared/knowledge/build.ts';
import { NO_TABLES } from '../../shared/knowledge/tables.ts';

/** Rows from `{child: 'parent|parent'}`. */
export const toPairs = (parents) =>
  Object.entries<string>(parents).flatMap(([child, list]) => list.split('|').map((parent) => [child, parent]));

/** An article's text, in which `[surface|article]` and `[article]` are links. */
export function makeText(title, marked) {
  const mentions = [];
  let removed = 0;
  const text = marked.replaceAll(/\[(.*?)(?:\|(.*?))?\]/g, (whole, surface, article, at) => {
    mentions.push([at - removed, at - removed + surface.length, article ?? surface]);
    removed += whole.length - surface.length;
    return surface;
  });
  return { title, text, mentions };
}

export const makeTables = (rows) => ({
  ...NO_TABLES,
  ...Object.fromEntries(Object.entries(rows).map(([table, list]) => [table, () => list])),
});

export const built = (rows, options = {}) => buildKnowledge(makeTables(rows), { name: 'test', ...options });

export const computeTopics = (knowledge, subject, options = {}) =>
  nameTopics(openView(knowledge, options).topics, computeFingerprint(knowledge, subject, options));

export function topTopic(knowledge, subject) {
  return Object.entries(computeTopics(knowledge, subject) ?? {}).sort((a, b) => b[1] - a[1])[0]?.[0];
}

export const titlesIn = (knowledge, subject) =>
  selectConfidentLinks(linkEntities(knowledge, subject)).map(({ article }) => stringAt(knowledge.titles, article));

/** A folder with these files, which lasts as long as the test. */
export function makeFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'tagprint-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}
