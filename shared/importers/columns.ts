import { Problem } from '../core/problem.ts';

const PEOPLE = 'customer|member|person|visitor|reader|learner|student';
export const THINGS = 'movie|film|product|article|book|course|video|artist|track|song|game|recipe|post|document';

/** The names of each field, as `normaliseName` gives them. The first pattern that a header has counts, and then the leftmost. */
const SYNONYMS = {
  system: ['system', 'system(name|id)'],
  user: ['user', 'userid', `(${PEOPLE}|reviewer|userpseudo)id`, PEOPLE, 'uid|username'],
  account: ['account', 'accountid'],
  linkedAccount: ['linkedaccount'],
  resource: [
    'resource',
    '(resource|item)id',
    `(${THINGS}|album|show|episode|photo|paper|page|content|business|listing|bookmark|anime)id`,
    'item',
    'sku|asin|isbn',
    'parentasin',
    THINGS,
  ],
  tag: ['tag', 'tagname|hashtag|keyword', 'tagid'],
  tags: [
    'tags',
    'hashtags|keywords|tag(list|names|string)|interests|(book)?shelves',
    '(user|my|manual|document|item|product|post)(tags|keywords)|topics|subjects',
  ],
  time: [
    'time',
    '(event)?(timestamp|time)|datetime|unixreviewtime',
    '(created|tagged|rated)at|(time|date)(added|rated)',
    'date|created|ts',
    '(saved|starred|added|bookmarked)at|(saved|added|created)(date|time|on|utc)|date(saved|created)',
    '(order|purchase|invoice|transaction|event|review|rating)date',
  ],
  type: ['(event|feedback|interaction|action|behaviou?r)type|eventname', 'event|action|interaction|behaviou?r', 'type'],
  value: ['value', 'eventvalue|(is)?(liked?|click(ed)?)|votedup|isrecommended'],
  reaction: ['reaction|feedback|vote|thumbs?|sentiment|recommend(ed)?'],
  disliked: ['(is)?(disliked?|hated?|downvoted?|thumbsdown|notinterested)'],
  skipped: ['(is)?(skip(ped)?|dismissed|refunded|cancell?ed|deleted)'],
  rating: ['rating', '(my|your|user|book|star|review)rating|(my|review)score|stars|overall'],
  title: ['title'],
  text: ['text', 'description', 'overview|summary|abstract|body|content'],
  url: ['url', 'link|href|(letterboxd)?uri', 'permalink|(content|title)url'],
  labels: ['labels?', 'genres?', 'category|categories'],
  score: ['score', 'voteaverage|averagerating'],
  votes: ['votes', 'votecount|numvotes'],
  hidden: ['(is)?hidden'],
  added: ['added', 'creationtimestamp'],
  deleted: ['(is)?deleted'],
  private: ['(is)?private'],
  public: ['(is)?public', 'visibility|privacy|(status)?privacystatus'],
  from: ['from'],
  into: ['into'],
};

export type Field = keyof typeof SYNONYMS;
/** A row's values by field: a table's strings, or any JSON. A blank cell and `null` are left out. */
export type Fields = Partial<Record<Field, unknown>>;
export type Columns = Map<Field, number>;

const FIELDS = Object.keys(SYNONYMS) as Field[];
const PATTERNS = new Map(FIELDS.map((field) => [field, SYNONYMS[field].map((names) => new RegExp(`^(${names})$`))]));

/** `User ID`, `user_id` and `userId` are one name, and so are `Time`, `Time (UTC)` and RecBole's `time:float`. */
export function normaliseName(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replaceAll(/(?<=\S) ?\((?:utc|s|ms)\)|:(?:token|float)(?:_seq)?$|[^\p{L}\p{N}]/gu, '');
}

/** The fields that these names stand for. A nested key, such as `user.id`, counts only if no plain name does. */
export function matchColumns(names: readonly string[], mapped: ReadonlyMap<Field, string>): Columns {
  const plain = names.map(normaliseName);
  const taken = new Set(mapped.values());
  const columns: Columns = new Map();
  for (const [field, patterns] of PATTERNS) {
    const found = mapped.has(field)
      ? [plain.findIndex((name) => name && name === mapped.get(field))]
      : patterns.map((pattern) => plain.findIndex((name) => pattern.test(name) && !taken.has(name)));
    const column = found.find((i) => i >= 0 && !names[i].includes('.')) ?? found.find((i) => i >= 0);
    if (column !== undefined) columns.set(field, column);
  }
  return columns;
}

/** `--map` takes `field=column`, and also the reverse where only that makes sense. */
export function parseMapping(map: Record<string, string> = {}): Map<Field, string> {
  const isField = (name: string): name is Field => Object.hasOwn(SYNONYMS, name);
  const pairs = Object.entries(map).map(([left, right]): [Field, string] => {
    if (isField(left)) return [left, normaliseName(right)];
    if (isField(right)) return [right, normaliseName(left)];
    throw new Problem(400, `--map takes FIELD=COLUMN, where FIELD is one of: ${FIELDS.join(', ')}.`, { field: 'map' });
  });
  return new Map(pairs);
}
