import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Icon } from './icon.tsx';

interface Props {
  summary: ComponentChildren;
  /** Holds until the reader opens or closes it. */
  opensItself?: boolean;
  children: ComponentChildren;
}

/** A row that opens. Its content is made, and so makes its calls, only then. */
export function Disclosure({ summary, opensItself = false, children }: Props): VNode {
  const [isOpen = opensItself, setOpen] = useState<boolean>();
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
