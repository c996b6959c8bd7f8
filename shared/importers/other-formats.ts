import { Problem } from '../core/problem.ts';

// Common formats that cannot be imported, recognised by their signatures so that the error can say what to do.

const UNPACK = 'Unpack it and import its files, or pack them as zip or gzip.';
export const SPREADSHEET = 'This is a spreadsheet or an office document. Save it as CSV (UTF-8), and import that.';

/* oxlint-disable no-control-regex -- signatures are bytes */
const OTHER_FORMATS: [RegExp, string][] = [
  [/^\xd0\xcf\x11\xe0/, SPREADSHEET],
  [/^.{257}ustar *\0/s, `This is a tar archive. ${UNPACK}`],
  [
    /^(7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\(\xb5\/\xfd)/,
    `This is a 7z, RAR, bzip2, xz or Zstandard archive. ${UNPACK}`,
  ],
  [/^(PAR1\x15|SQLite format 3|%PDF-)/, 'This is a Parquet, SQLite or PDF file. Export its rows as CSV or JSON Lines.'],
  [/^\s*window\.(?!YTD\.tweets?\.)[\w.]+ =/, 'Of a Twitter archive, import tweets.js or the whole zip.'],
  [
    /^\s*\{.*"(root": ?"placesRoot"|bookmark_bar": \{)/s,
    "This is a browser's backup. Export the bookmarks as HTML, and import that.",
  ],
  [/^(\xef\xbb\xbf)?\s*TY {2}- /, 'This is a RIS library. Export it as BibTeX, and import that.'],
  [/^Letterboxd list export/, 'This is a Letterboxd list. Delete the lines above the one that starts with Position.'],
  [/^\s*<\?xml(?!.*(html|netscape))/is, 'This is XML. Export the data as CSV, JSON or bookmark HTML.'],
];

/** How much of a file `refuseOtherFormats` needs. */
export const SIGNATURE_BYTES = 512;

export function refuseOtherFormats(start: Buffer): void {
  const [, advice] = OTHER_FORMATS.find(([signature]) => signature.test(start.toString('latin1'))) ?? [];
  if (advice) throw new Problem(400, advice);
}
