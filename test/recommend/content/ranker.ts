import { findFolksonomy } from '../../../shared/domain/corpus.ts';
import { buildProfile } from '../../../shared/domain/personomy.ts';
import { buildKnowledge } from '../../../shared/knowledge/build.ts';
import { NO_TABLES } from '../../../shared/knowledge/tables.ts';
import { createLazyModel } from '../../../shared/model/model.ts';
import { Shortlist } from '../../../shared/recommend/query/shortlist.ts';
import { buildQuery } from '../../../shared/recommend/query/build-query.ts';
import { corpusOf } from '../../corpus.ts';

const FILED = { Jazz: 'Music', Opera: 'Music', Ballet: 'Dance', Tennis: 'Sport', Rugby: 'Sport', Physics: 'Science' };
const PARENTS = { Music: 'Culture', Dance: 'Culture', Culture: 'All', Sport: 'All', Science: 'All' };

/** Culture (Music, Dance), Sport and Science. */
export const { knowledge } = await buildKnowledge(
  {
    ...NO_TABLES,
    categories: () => Object.entries(PARENTS),
    articles: () => Object.entries(FILED),
    anchors: () => Object.keys(FILED).map((title) => [title.toLowerCase(), title, 10]),
  },
  { name: 'tiny', topics: { Culture: ['Culture'], Sport: ['Sport'], Science: ['Science'] } },
);

/** Ranks the system `shop`, whose resources are given by id as a text or as fields. */
export function rankerOf(strategy, shop, others = []) {
  const fieldsOf = (entry) => (typeof entry === 'string' ? { text: entry } : entry);
  const resources = Object.entries(shop).map(([id, entry]) => ({ system: 'shop', id, ...fieldsOf(entry) }));
  const corpus = corpusOf([], [...resources, ...others]);
  const model = createLazyModel(corpus, async () => knowledge);
  return async ({ activity = [], limit = 10, selection, ...asked }) => {
    const profile = buildProfile(activity.map((fact) => ({ resource: '', tag: '', verb: 'add', time: 0, ...fact })));
    const query = { ...(await buildQuery(model, { system: 'shop', kind: 'resources' }, profile)), ...asked };
    const shortlist = new Shortlist(findFolksonomy(corpus, 'shop').resources, limit, 1, selection);
    const explain = await strategy(model, query, shortlist);
    return shortlist.entries().map((entry) => ({ id: entry.id, score: entry.score, reasons: explain(entry) }));
  };
}

export const idsOf = (items) => items.map(({ id }) => id);
