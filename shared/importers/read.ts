import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { type ArchiveMember, listMembers, type ByteSource } from './archive.ts';
import { openBookmarks } from './bookmarks.ts';
import { inferOptions } from './infer-options.ts';
import type { ImportRecord } from './record.ts';
import { openJson } from './json.ts';
import { noteTaker } from './notes.ts';
import type { ReadOptions } from '../contract/import-options.ts';
import { EXPORT_FILE } from './personal.ts';
import { type DataFile, parseRow } from './row.ts';
import { openTable } from './table.ts';
import { decodeText } from './text.ts';

/** The entries of a file, a few hundred at a time and the same on every reading. Throws a Problem if it is unreadable. */
export async function* readRecords(source: ByteSource, options: ReadOptions): AsyncGenerator<ImportRecord[]> {
  const checkLimits = limitChecker(options);
  let isRead = false;
  const unpackedBytes = options.user === undefined ? LIMITS.unpackedBytes : LIMITS.ownUnpackedBytes;
  for await (const member of listMembers(source, unpackedBytes)) {
    const file = member.name;
    try {
      const document = await (file ? openData(member, options) : openDocument(member, options));
      if (!document) continue;
      isRead = true;
      for await (const entries of readDocument(document, options, file)) {
        checkLimits(entries);
        yield entries;
      }
    } catch (error) {
      throw file && error instanceof Problem ? new Problem(error.status, `${file}: ${error.message}`) : error;
    }
  }
  if (!isRead) throw new Problem(400, 'The zip holds no table, JSON Lines or personal export that can be read.');
}

/** Gives up on a person's own upload that is too large, and on a large file that is mostly rejected. */
function limitChecker({ user }: ReadOptions): (entries: ImportRecord[]) => void {
  let [size, rejected] = [0, 0];
  return (entries) => {
    for (const entry of entries) {
      if ('line' in entry) size += entry.kind === 'activity' ? entry.facts.length : 1;
      if (entry.kind === 'rejected' && ++rejected > LIMITS.rejectedRows && rejected > size / 2) {
        throw new Problem(400, `Most rows up to line ${entry.line} cannot be read. On that line: ${entry.message}`);
      }
    }
    if (user !== undefined && size > LIMITS.ownAssignments) {
      throw new Problem(413, `A person's own upload can hold at most ${LIMITS.ownAssignments} rows or assignments.`);
    }
  };
}

async function openDocument(member: ArchiveMember, options: ReadOptions): Promise<DataFile> {
  const text = await decodeText(member, options.encoding);
  const document = openBookmarks(text) ?? (await openJson(text, options)) ?? openTable(text, options);
  if (document) return document;
  throw new Problem(
    400,
    'The file has no header with known columns, such as system,user,resource,tag,time, and is neither JSON Lines nor ' +
      'a personal export. Add a header, or name its columns with --map, as in --map user=member,resource=sku.',
  );
}

/** An archive holds much else: settings, messages, and pages and scripts to view them. Only data is read from it. */
async function openData(member: ArchiveMember, options: ReadOptions): Promise<DataFile | undefined> {
  const isTable = /\.(csv|tsv|jsonl|ndjson)$/i.test(member.name!);
  try {
    const document = await openDocument(member, options);
    return isTable || document.system ? document : undefined;
  } catch (error) {
    if (isTable || EXPORT_FILE.test(member.name!) || !(error instanceof Problem)) throw error;
    return undefined;
  }
}

async function* readDocument(document: DataFile, given: ReadOptions, file?: string): AsyncGenerator<ImportRecord[]> {
  const options = { ...given, system: given.system ?? document.system };
  checkOwner(document, options);
  yield [{ kind: 'reading', reading: { file, ...document.reading } }];
  const optionsFor = inferOptions(document, options);
  const notesOn = noteTaker(Boolean(document.reading.columns));
  for await (const rows of document.rows()) {
    const settled = await optionsFor(rows);
    const notes = notesOn(rows).map((note): ImportRecord => ({ kind: 'note', note: file ? `${file}: ${note}` : note }));
    yield notes.concat(rows.map((row) => Object.assign(parseRow(row, settled), { line: row.line, file })));
  }
}

/** A file has to say, or be told, whose it is and where it comes from. */
function checkOwner({ reading: { format, columns }, system: service }: DataFile, { user, system }: ReadOptions): void {
  if (service && user === undefined) {
    throw new Problem(400, `This is one person's ${format}. Say whose with --user.`, { field: 'user' });
  }
  if (system || (user === undefined && (!columns || columns.system || columns.into))) return;
  const cause = user === undefined ? 'has no system column' : 'is not a known export, or is empty or damaged';
  throw new Problem(400, `The file ${cause}. Say which system it comes from with --system.`, { field: 'system' });
}
