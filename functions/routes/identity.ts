import type { Identity } from '../../shared/domain/activity.ts';
import { Problem } from '../../shared/core/problem.ts';

export function toIdentity({ user, system, account }: { user?: string; system?: string; account?: string }): Identity {
  return account ? { system: system!, account } : { user: user! };
}

export function unknownPerson(identity: Identity): Problem {
  const [field, id] = 'user' in identity ? ['user', identity.user] : ['account', identity.account];
  return new Problem(404, `Nothing is held about ${field} ${JSON.stringify(id)}.`, { field });
}
