import type { recommendationsRoutes } from '../../shared/contract/routes/recommendations.ts';
import { Problem } from '../../shared/core/problem.ts';
import { recommend } from '../../shared/recommend/recommend.ts';
import { personKey } from '../../shared/store/people/keys.ts';
import { readPerson } from '../../shared/store/people/read.ts';
import { readProfile } from '../../shared/store/people/profiles.ts';
import { withModel } from '../../shared/services/serving/served.ts';
import type { Handlers } from './context.ts';

export const recommendationsHandlers: Handlers<typeof recommendationsRoutes> = {
  async recommend(request, { store, app, may, bill }) {
    if (request.kind === 'users' && !may('admin')) {
      throw new Problem(403, 'Finding similar users needs a key with the admin scope', { field: 'kind' });
    }
    if (request.text) bill('characters', request.text.length);
    const profile = request.user === undefined ? undefined : await readProfile(store, app, request.user);
    // Somebody who was merged must not be found to resemble themselves.
    const isAboutPeople = request.kind === 'users' && request.user !== undefined;
    const person = isAboutPeople ? await readPerson(store, app, personKey(app, request.user!)) : undefined;
    const user = person?.id ?? request.user;
    return withModel(store, app, (live) =>
      recommend(live, { ...request, user }, profile ?? new Map(), { hidesPrivate: !may('admin') }),
    );
  },
};
