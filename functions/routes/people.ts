import type { peopleRoutes } from '../../shared/api/routes/people.ts';
import type { Handlers } from './context.ts';

export const peopleHandlers: Handlers<typeof peopleRoutes> = {};
