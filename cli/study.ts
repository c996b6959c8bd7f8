import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join, normalize } from 'node:path';
import * as z from 'zod';
import { type Client, type Input, pages } from '../client/client.ts';
import { parse } from '../shared/contract/parse.ts';
import { formatCsv } from '../shared/reporting/csv.ts';
import {
  blind,
  type StudyItem,
  QUESTIONS,
  shuffle,
  type StudyKey,
  studyKey,
  type StudyTrial,
} from '../shared/analytics/study/pairs.ts';
import { type Rating, SCALE, scoreStudy, type StudyScore } from '../shared/analytics/study/score.ts';
import { readSheet } from './sheet.ts';

export interface StudySettings {
  /** Where the documents come from. */
  from: string;
  /** Where the suggestions come from. */
  system: string;
  strategies?: string[];
  /** By strategy: its settings. */
  options?: unknown;
  documents: number;
  minLength: number;
  label?: string;
  seed: number;
  out: string;
}

export interface StudyExport {
  documents: number;
  pairs: number;
  /** Documents for which a strategy found nothing. */
  skipped: number;
  files: string[];
}

export async function exportStudy(client: Client, settings: StudySettings): Promise<StudyExport> {
  const [first, second, ...more] = settings.strategies ?? ['fingerprint', 'text'];
  if (!second || first === second || more.length) throw new Error('--strategies takes two different strategies');
  const settingsOf = z.partialRecord(z.enum([first, second]), z.looseObject({})).default({});
  const { options } = parse(z.object({ options: settingsOf }), settings);
  const files = ['pairs.csv', 'questions.txt', 'key.json'].map((name) => join(settings.out, name));
  const taken = files.find((file) => existsSync(file));
  if (taken) throw new Error(`${taken} exists, and ratings may depend on it. Name another folder with --out`);

  const trials: StudyTrial[] = [];
  let skipped = 0;
  for (const document of await sampleDocuments(client, settings)) {
    if (trials.length === settings.documents) break;
    const found = await Promise.all(
      [first, second].map((each) =>
        fetchSuggestion(client, settings, { strategy: each, options: options[each] }, document),
      ),
    );
    if (found.every((suggestion) => suggestion !== undefined)) trials.push({ document, suggestions: found });
    else skipped++;
  }
  if (!trials.length) throw new Error(`No document of ${settings.from} gets a suggestion from both strategies`);

  const { sheet, key } = blind([first, second], trials, settings.seed);
  // The byte order mark makes Excel read the sheet as UTF-8.
  const contents = [`\ufeff${formatCsv(sheet)}`, QUESTIONS, JSON.stringify(key)];
  await mkdir(settings.out, { recursive: true });
  await Promise.all(files.map((file, i) => writeFile(file, contents[i])));
  return { documents: trials.length, pairs: sheet.length - 1, skipped, files };
}

/** The resources that are long enough, in random order. */
async function sampleDocuments(client: Client, { from, minLength, seed }: StudySettings): Promise<StudyItem[]> {
  const documents: StudyItem[] = [];
  for await (const { resources } of pages(client.listResources, { system: from, limit: 500 })) {
    documents.push(
      ...resources.filter(({ title, text, hidden }) => !hidden && (text || title || '').length >= minLength),
    );
  }
  if (!documents.length) throw new Error(`No resource of ${from} has a text of ${minLength} or more characters`);
  return shuffle(documents, seed, ({ id }) => id);
}

async function fetchSuggestion(
  client: Client,
  { from, system, label }: StudySettings,
  ranking: Pick<Input<'recommend'>, 'strategy' | 'options'>,
  { id }: StudyItem,
): Promise<StudyItem | undefined> {
  const filter = label === undefined ? undefined : { labels: { any: [label] } };
  const like = { system: from, id };
  const [best] = (await client.recommend({ system, like, ...ranking, filter, limit: 1, fallback: false })).items;
  return best && (await client.listResources({ system, id: best.id })).resources[0];
}

/** Each file is a copy of the sheet that one or more people filled in. */
export async function scoreFiles(keyPath: string, paths: string[]): Promise<StudyScore> {
  const key = await readKey(keyPath);
  const pairs = new Set(key.trials.flatMap((trial) => trial.pairs));
  const parseRating = ([pair, ...answers]: string[]): Rating[] => {
    if (!pairs.has(pair)) throw new Error(`The key has no pair ${JSON.stringify(pair)}.`);
    if (!answers.some(Boolean)) return [];
    const [relevance, relatedness] = answers.map(Number);
    if (SCALE.includes(relevance) && SCALE.includes(relatedness)) return [{ pair, relevance, relatedness }];
    throw new Error('Relevance and relatedness must both be whole numbers from 1 to 5, or both be empty.');
  };
  const sheets = [...new Set(paths.map((path) => normalize(path)))].map((path) =>
    readSheet(path, ['pair', 'relevance', 'relatedness'], parseRating),
  );
  return scoreStudy(key, (await Promise.all(sheets)).flat(2));
}

async function readKey(path: string): Promise<StudyKey> {
  const text = await readFile(path, 'utf8');
  try {
    return parse(studyKey, JSON.parse(text));
  } catch (error) {
    throw new Error(`${path} is not the key.json that study export wrote`, { cause: error });
  }
}
