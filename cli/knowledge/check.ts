import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { checkKnowledge } from '../../shared/analytics/knowledge-check/check.ts';
import { checkReport } from '../../shared/analytics/knowledge-check/report.ts';
import { renderHtml } from '../../shared/reporting/html.ts';
import { connect } from '../connect.ts';
import { print, printReport } from '../output.ts';
import { type DownloadOptions, locate, type SourceOptions, withTables } from './source.ts';

type Options = SourceOptions & DownloadOptions & { out: string; json?: boolean };

export async function check(given: string[], asked: Options): Promise<void> {
  const { sources, ...options } = given.length ? { ...asked, sources: given } : await fetchOrigin(asked);
  const result = await withTables(await locate(sources, options), options, checkKnowledge);
  const [report, path] = [checkReport(result), join(options.out, 'report.html')];
  await mkdir(options.out, { recursive: true });
  await writeFile(path, renderHtml(report));
  console.error(`Saved ${path}`);
  print(options, result, () => printReport(report));
}

async function fetchOrigin(asked: Options): Promise<Options & { sources: string[] }> {
  const { name, origin } = await (await connect()).getKnowledge({});
  if (!origin)
    throw new Error(`${name} has no articles' texts to check. Name a source: tagprint knowledge check SOURCE`);
  return { name, ...asked, ...origin, topics: asked.topics ?? origin.topics };
}
