import { LIMITS } from '../contract/limits.ts';
import { Problem } from '../core/problem.ts';
import { type ArchiveMember, listMembers, type ByteSource } from './archive.ts';
import { openBibtex } from './bibtex.ts';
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
import { CIRCLE_FILE, readCircleIds, withoutCircle } from './twitter-circle.ts';
import { isPrivateFile, TABLE_FILE } from './zip-members.ts';

/** The records of a file, a few hundred at a time and the same on every pass. Throws a Problem if it is unreadable. */
export async function* readRecords(source: ByteSource, options: ReadOptions): AsyncGenerator<ImportRecord[]> {
  const checkLimits = createLimitCheck(options);
  const unpackedBytes = options.user === undefined ? LIMITS.unpackedBytes : LIMITS.ownUnpackedBytes;
  const members = await Array.fromAsync(listMembers(source, unpackedBytes));
  const circle = await readCircleIds(members.filter(({ name = '' }) => CIRCLE_FILE.test(name)));
  const passedOver: string[] = [];
  let isRead = false;
  for (const member of members) {
    const file = member.name;
    try {
      const dataFile = await (file ? openZipMember(member, options) : openDataFile(member, options));
      if (typeof dataFile === 'string') passedOver.push(`${file} is passed over. ${dataFile}`);
      if (typeof dataFile !== 'object') continue;
      isRead = true;
      for await (const records of readDataFile(withoutCircle(dataFile, circle), options, file)) {
        checkLimits(records);
        yield records;
      }
    } catch (error) {
      throw file && error instanceof Problem ? new Problem(error.status, `${file}: ${error.message}`) : error;
    }
  }
  if (!isRead) {
    const causes = passedOver.slice(0, 3).join(' ');
    throw new Problem(400, `The zip holds no table, JSON Lines or personal export that can be read. ${causes}`.trim());
  }
  if (passedOver.length) yield passedOver.map((note) => ({ kind: 'note', note }));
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
  const text = await decodeText(member, { encoding: options.encoding });
  const dataFile =
    (await openBookmarks(text)) ?? openBibtex(text) ?? (await openJson(text, options)) ?? openTable(text, options);
  if (dataFile) return dataFile;
  if (/^\s*[<[{]/.test(text.head)) {
    throw new Problem(400, 'The file is neither a table, a list of JSON objects, nor a known export.');
  }
  throw new Problem(
    400,
    'The file has no header with known columns, such as system,user,resource,tag,time. Name its columns with --map, ' +
      'as in --map user=member,resource=sku, or if it has no header, number them, as in --map user=1,resource=2.',
  );
}

/** A string says why a file is passed over. Undefined for an archive's settings, and the pages and scripts that show it. */
async function openZipMember(member: ArchiveMember, options: ReadOptions): Promise<DataFile | string | undefined> {
  const { name = '', path = name } = member;
  const isTable = TABLE_FILE.test(name);
  if (options.user !== undefined && isPrivateFile(path))
    return isTable ? 'Its name says that it is not public.' : undefined;
  try {
    const dataFile = await openDataFile(member, options);
    if (isTable || dataFile.system) return dataFile;
    return name.endsWith('.json') && options.user === undefined ? 'To import it, unpack the zip.' : undefined;
  } catch (error) {
    if (!(error instanceof Problem) || EXPORT_FILE.test(name) || error.field === 'user') throw error;
    // A table that another encoding would make readable is no stranger among the others.
    if (isTable && (error.field === 'encoding' || error.status === 413)) throw error;
    return isTable ? error.message : undefined;
  }
}

async function* readDataFile(dataFile: DataFile, given: ReadOptions, file?: string): AsyncGenerator<ImportRecord[]> {
  const options = { ...given, system: given.system ?? dataFile.system };
  checkOwner(dataFile, options);
  yield [{ kind: 'layout', layout: { file, ...dataFile.layout } }];
  const toNote = (note: string): ImportRecord => ({ kind: 'note', note: file ? `${file}: ${note}` : note });
  const resolveOptions = inferOptions(dataFile, options);
  const findNotes = createNoteFinder(Boolean(dataFile.layout.columns));
  let [isActivity, isRated] = [false, false];
  for await (const rows of dataFile.rows()) {
    const resolved = await resolveOptions(rows);
    isActivity ||= rows.some(({ kind }) => kind === 'activity');
    isRated ||= given.liked === undefined || rows.some((row) => 'fields' in row && row.fields.rating !== undefined);
    const notes = findNotes(rows, resolved).map(toNote);
    yield notes.concat(rows.map((row) => Object.assign(parseRow(row, resolved), { line: row.line, file })));
  }
  const notes = [...(dataFile.notes ?? [])];
  if (isActivity && !isRated) notes.push('No row has a rating, so --liked is not used. --map rating=COLUMN names one.');
  if (notes.length) yield notes.map(toNote);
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
