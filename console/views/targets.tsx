import type { VNode } from 'preact';
import type { Output } from '../../client/client.ts';
import { formatHref } from '../place.ts';
import { Empty } from '../ui/states.tsx';

/** The systems that can be recommended from, the busiest first. */
export function listTargets({ systems }: Output<'listSystems'>): string[] {
  return systems
    .filter((system) => !system.private)
    .sort((a, b) => b.users - a.users)
    .map(({ name }) => name);
}

export function NoTarget(): VNode {
  return (
    <div class="card">
      <Empty icon="data" title="No public system yet">
        <a href={formatHref('data')}>Import a file</a> of activity or resources, and there will be something to show.
      </Empty>
    </div>
  );
}
