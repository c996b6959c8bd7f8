import type { Route, Routes } from '../../shared/contract/route.ts';
import { Problem } from '../../shared/core/problem.ts';

export interface Match {
  name: string;
  route: Route;
  /** The path's `{id}`, if it has one. */
  parameters: Record<string, string>;
}

export class WrongMethod extends Problem {
  readonly allowed: string;

  constructor(allowed: string) {
    super(405, `This path takes ${allowed}`);
    this.allowed = allowed;
  }
}

export function router(routes: Routes): (method: string, path: string) => Match {
  const table = Object.entries(routes).map(([name, route]) => ({
    name,
    route,
    pattern: new RegExp(`^${route.path.replace('{id}', '(?<id>[^/]+)')}/?$`),
  }));
  return (method, path) => {
    const atPath = table.filter(({ pattern }) => pattern.test(path));
    if (atPath.length === 0) throw new Problem(404, 'There is no such path. GET /v1/openapi.json lists them all');
    const found = atPath.find(({ route }) => route.method === method);
    if (!found) throw new WrongMethod(atPath.map(({ route }) => route.method).join(', '));
    return { name: found.name, route: found.route, parameters: { ...found.pattern.exec(path)!.groups } };
  };
}
