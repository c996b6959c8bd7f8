import { readLog } from '../signals/item-stats.ts';
import type { Feature } from './feature.ts';

// `ItemStats` says what each of these is.
export const linkedUsers = readStat('linked-users', 'linkedUsers');
export const userActivity = readStat('user-activity', 'userActivity');
export const degree = readStat('degree', 'degree');
export const tagUsers = readStat('tag-users', 'tagUsers');

function readStat(name: string, stat: 'linkedUsers' | 'userActivity' | 'degree' | 'tagUsers'): Feature {
  return { name, prior: 0, compute: ({ stats }, { items }) => items.map((item) => readLog(stats[stat], item)) };
}
