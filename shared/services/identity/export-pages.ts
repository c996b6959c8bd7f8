import { hash } from 'node:crypto';

/** A line of the JSON Lines that `import` reads. */
export type ExportLine = { type: string } & Record<string, unknown>;

/** The lines under a person's key, or of the catalogue. Lines that do not change keep their order. */
export type ExportSection = [name: string, lines: readonly ExportLine[]];

export interface ExportPage {
  records: ExportLine[];
  next?: string;
}

export interface ExportCursor {
  /** The app's sequence when the export began. */
  since: number;
  /** A digest of the systems as they were last sent. */
  systems?: string;
  section?: string;
  /** Where the next line was, and its digest. */
  index?: number;
  line?: string;
}

/** A Lambda's answer holds 6 MB, after the body has been quoted once more. */
const PAGE_BYTES = 2_500_000;

const digest = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 16);

export function parseCursor(cursor: string): ExportCursor {
  const [section, index, line, since, systems] = cursor.split('.');
  return { section, index: Number(index), line, since: Number(since), systems };
}

/** The systems are read last, and sent again when they have changed, so that no line lacks its system's privacy. */
export async function fillPage(
  sections: AsyncIterable<ExportSection> | ExportSection[],
  readSystems: () => Promise<ExportLine[]>,
  cursor: ExportCursor,
): Promise<ExportPage> {
  const { lines, stop } = await takeLines(sections, cursor);
  const systems = await readSystems();
  const records = digest(systems) === cursor.systems ? lines : systems.concat(lines);
  return { records, next: stop && [stop, cursor.since, digest(systems)].join('.') };
}

async function takeLines(
  sections: AsyncIterable<ExportSection> | ExportSection[],
  cursor: ExportCursor,
): Promise<{ lines: ExportLine[]; stop?: string }> {
  const taken: ExportLine[] = [];
  let bytes = 0;
  for await (const [name, lines] of sections) {
    for (let i = name === cursor.section ? findNext(lines, cursor) : 0; i < lines.length; i++) {
      bytes += Buffer.byteLength(JSON.stringify(lines[i]));
      if (bytes > PAGE_BYTES) return { lines: taken, stop: [name, i, digest(lines[i])].join('.') };
      taken.push(lines[i]);
    }
  }
  return { lines: taken };
}

/** Lines may have come or gone before the next one. If it has changed itself, its section starts again. */
function findNext(lines: readonly ExportLine[], { index = 0, line }: ExportCursor): number {
  const isNext = (candidate?: ExportLine): boolean => digest(candidate ?? null) === line;
  return isNext(lines[index]) ? index : Math.max(0, lines.findIndex(isNext));
}
