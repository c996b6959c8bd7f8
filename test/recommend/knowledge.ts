import { buildKnowledge } from '../../shared/knowledge/build.ts';
import { NO_TABLES } from '../../shared/knowledge/tables.ts';

const FILED = { Jazz: 'Music', Rock: 'Geology', Folk: 'People' };

export const { knowledge } = await buildKnowledge(
  {
    ...NO_TABLES,
    categories: () => Object.values(FILED).map((topic) => [topic, 'All']),
    articles: () => Object.entries(FILED),
    anchors: () => Object.keys(FILED).map((title) => [title.toLowerCase(), title, 10]),
  },
  { name: 'tiny', topics: Object.fromEntries(Object.values(FILED).map((topic) => [topic, [topic]])) },
);
