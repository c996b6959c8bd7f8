import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { type ArchiveMember, listMembers, type ByteSource } from './archive.ts';
import { openBookmarks } from './bookmarks.ts';
import { inferOptions } from './infer-options.ts';
import type { ImportRecord } from './record.ts';
import { openJson } from './json.ts';
import { createNoteFinder } from './notes.ts';
import type { ReadOptions } from '../contract/import-options.ts';
import { EXPORT_FILE } from './personal.ts';
import { type DataFile, parseRow } from './row.ts';
import { openTable } from './table.ts';
import { decodeText } from './text.ts';

/** The records of a file, a few hundred at a time and the same on every pass. Throws a Problem if it is unreadable. */
export async function* readRecords(source: ByteSource, options: ReadOptions): AsyncGenerator<ImportRecord[]> {
  const checkLimits = createLimitCheck(options);
  let isRead = false;
  const unpackedBytes = options.user === undefined ? LIMITS.unpackedBytes : LIMITS.ownUnpackedBytes;
  for await (const member of listMembers(source, unpackedBytes)) {
    const file = member.name;
    try {
      const dataFile = await (file ? openZipMember(member, options) : openDataFile(member, options));
      if (!dataFile) continue;
      isRead = true;
      for await (const records of readDataFile(dataFile, options, file)) {
        checkLimits(records);
        yield records;
      }
    } catch (error) {
      throw file && error instanceof Problem ? new Problem(error.status, `${file}: ${error.message}`) : error;
    }
  }
  if (!isRead) throw new Problem(400, 'The zip holds no table, JSON Lines or personal export that can be read.');
}

/** Gives up on a person's own upload that is too large, and on a large file that is mostly rejected. */
function createLimitCheck({ user }: ReadOptions): (records: ImportRecord[]) => void {
  let [size, rejected] = [0, 0];
  return (records) => {
    for (const record of records) {
      if ('line' in record) size += record.kind === 'activity' ? record.facts.length : 1;
      if (record.kind === 'rejected' && ++rejected > LIMITS.rejectedRows && rejected > size / 2) {
        throw new Problem(400, `Most rows up to line ${record.line} cannot be read. On that line: ${record.message}`);
      }
    }
    if (user !== undefined && size > LIMITS.ownAssignments) {
      throw new Problem(413, `A person's own upload can hold at most ${LIMITS.ownAssignments} rows or assignments.`);
    }
  };
}

async function openDataFile(member: ArchiveMember, options: ReadOptions): Promise<DataFile> {
  const text = await decodeText(member, options.encoding);
  const dataFile = (await openBookmarks(text)) ?? (await openJson(text, options)) ?? openTable(text, options);
  if (dataFile) return dataFile;
  throw new Problem(
    400,
    'The file has no header with known columns, such as system,user,resource,tag,time, and is neither JSON Lines nor ' +
      'a personal export. Add a header, or name its columns with --map, as in --map user=member,resource=sku.',
  );
}

/** Undefined for what else an archive holds: settings, messages, and the pages and scripts that display them. */
async function openZipMember(member: ArchiveMember, options: ReadOptions): Promise<DataFile | undefined> {
  const isTable = /\.(csv|tsv|jsonl|ndjson)$/i.test(member.name!);
  try {
    const dataFile = await openDataFile(member, options);
    return isTable || dataFile.system ? dataFile : undefined;
  } catch (error) {
    if (isTable || EXPORT_FILE.test(member.name!) || !(error instanceof Problem)) throw error;
    return undefined;
  }
}

async function* readDataFile(dataFile: DataFile, given: ReadOptions, file?: string): AsyncGenerator<ImportRecord[]> {
  const options = { ...given, system: given.system ?? dataFile.system };
  checkOwner(dataFile, options);
  const toNote = (note: string): ImportRecord => ({ kind: 'note', note: file ? `${file}: ${note}` : note });
  yield [{ kind: 'layout', layout: { file, ...dataFile.layout } }, ...(dataFile.notes ?? []).map(toNote)];
  const resolveOptions = inferOptions(dataFile, options);
  const findNotes = createNoteFinder(Boolean(dataFile.layout.columns));
  for await (const rows of dataFile.rows()) {
    const resolved = await resolveOptions(rows);
    const notes = findNotes(rows).map(toNote);
    yield notes.concat(rows.map((row) => Object.assign(parseRow(row, resolved), { line: row.line, file })));
  }
}

/** The user and the system must come from the file or from the options. */
function checkOwner({ layout: { format, columns }, system: service }: DataFile, { user, system }: ReadOptions): void {
  if (service && user === undefined) {
    throw new Problem(400, `This is one person's ${format}. Say whose with --user.`, { field: 'user' });
  }
  if (system || (user === undefined && (!columns || columns.system || columns.into))) return;
  const cause = user === undefined ? 'has no system column' : 'is not a known export, or is empty or damaged';
  throw new Problem(400, `The file ${cause}. Say which system it comes from with --system.`, { field: 'system' });
}
