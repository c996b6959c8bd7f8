import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

interface Props {
  summary: ComponentChildren;
  startsOpen?: boolean;
  children: ComponentChildren;
}

/** A row that opens. Its content is made, and so makes its calls, only then. */
export function Disclosure({ summary, startsOpen = false, children }: Props): VNode {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details class="disclosure" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {summary}
        <Icon name="forward" />
      </summary>
      {isOpen && <div class="stack">{children}</div>}
    </details>
  );
}
