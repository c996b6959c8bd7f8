import { cumulate } from '../core/sparse-matrix.ts';
import { sizeOf, stringAt } from '../core/strings.ts';
import type { Activity } from './activity.ts';
import { type Corpus, DISLIKE, type Folksonomy, type Rows } from './corpus.ts';
import { type Profile, buildProfile } from './personomy.ts';

/** A user's profile, as the store would give it. */
export function extractProfile(corpus: Corpus, user: number): Profile {
  const profile = buildProfile(corpus.folksonomies.flatMap((folksonomy) => extractActivity(corpus, folksonomy, user)));
  for (const { name, userTexts } of corpus.folksonomies) {
    const personomy = profile.get(name);
    if (personomy) personomy.text = stringAt(userTexts, user);
  }
  return profile;
}

function extractActivity(corpus: Corpus, { name, resources, rows }: Folksonomy, user: number): Activity[] {
  const activity: Activity[] = [];
  for (let i = rows.start[user]; i < rows.start[user + 1]; i++) {
    activity.push({
      system: name,
      resource: rows.resource[i] < 0 ? '' : stringAt(resources, rows.resource[i]),
      tag: rows.tag[i] < 0 ? '' : stringAt(corpus.tags, rows.tag[i]),
      verb: rows.tag[i] === DISLIKE ? 'dislike' : 'add',
      time: rows.time[i],
    });
  }
  return activity;
}

export function isActive({ rows }: Folksonomy, user: number): boolean {
  return rows.start[user + 1] > rows.start[user];
}

/** The corpus with only some of one system's activity. Users, tags and resources keep their numbers. */
export function keepRows(corpus: Corpus, system: string, keep: (user: number, row: number) => boolean): Corpus {
  const folksonomies = corpus.folksonomies.map((folksonomy) =>
    folksonomy.name === system ? { ...folksonomy, rows: filterRows(folksonomy.rows, keep) } : folksonomy,
  );
  return { ...corpus, folksonomies };
}

function filterRows(rows: Rows, keep: (user: number, row: number) => boolean): Rows {
  const start = new Uint32Array(rows.start.length);
  const kept = new Uint8Array(rows.tag.length);
  for (let user = 0; user < sizeOf(rows); user++) {
    for (let row = rows.start[user]; row < rows.start[user + 1]; row++) {
      kept[row] = Number(keep(user, row));
      start[user + 1] += kept[row];
    }
  }
  const isKept = (_: number, row: number): boolean => kept[row] === 1;
  return {
    start: cumulate(start),
    resource: rows.resource.filter(isKept),
    tag: rows.tag.filter(isKept),
    time: rows.time.filter(isKept),
  };
}
