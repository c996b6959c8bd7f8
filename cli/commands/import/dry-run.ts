import pMap from 'p-map';
import { toEvents } from '../../../shared/domain/events.ts';
import { toByteSource } from '../../../shared/importers/archive.ts';
import type { ImportRecord } from '../../../shared/importers/record.ts';
import type { ReadOptions } from '../../../shared/contract/import-options.ts';
import { readRecords } from '../../../shared/importers/read.ts';
import { emptyReport, describeFailure, tally } from '../../../shared/importers/report.ts';
import { Problem } from '../../../shared/core/problem.ts';
import { print, say } from '../../output.ts';
import { type ImportOptions, type InputFile, openFiles, pickReadOptions } from './files.ts';
import { type ImportOutcome, showOutcome, throwFailures } from './summary.ts';

const SAMPLE_SIZE = 10;
const SHOWN_LENGTH = 200;

/** Reads the files here, with the code that the import function runs. It needs no stack. */
export async function dryRun(paths: string[], options: ImportOptions): Promise<void> {
  const reading = pickReadOptions(options);
  const uploads = await pMap(await openFiles(paths, reading), (file) => preview(file, reading), { concurrency: 1 });
  print(options, { uploads }, () => {
    for (const upload of uploads) {
      showOutcome(upload);
      for (const line of upload.sample) say(`  ${JSON.stringify(line, (_key, value: unknown) => shorten(value))}`);
    }
    say('This was a dry run: nothing was sent.');
  });
  throwFailures(uploads);
}

async function preview({ path, blob }: InputFile, options: ReadOptions): Promise<ImportOutcome & { sample: object[] }> {
  const report = emptyReport();
  const sample: object[] = [];
  try {
    for await (const entries of readRecords(toByteSource(blob), options)) {
      for (const entry of entries) {
        tally(report, entry);
        if (sample.length < SAMPLE_SIZE) sample.push(...describeReading(entry));
      }
    }
    return { file: path, error: describeFailure(report), ...report, sample };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { file: path, error: error.message, ...emptyReport(), sample: [] };
  }
}

/** An entry as `tagprint export` would write it. */
function describeReading(entry: ImportRecord): object[] {
  switch (entry.kind) {
    case 'activity':
      return toEvents({ id: entry.person, activity: entry.facts });
    case 'resource':
      return [{ type: 'resource', ...entry.resource }];
    case 'system':
      return [{ type: 'system', ...entry.system }];
    case 'link': {
      const { from, user } = entry;
      return ['user' in from ? { type: 'merge', from: from.user, into: user } : { type: 'link', user, ...from }];
    }
    default:
      return [];
  }
}

function shorten(value: unknown): unknown {
  return typeof value === 'string' && value.length > SHOWN_LENGTH ? `${value.slice(0, SHOWN_LENGTH)}…` : value;
}
