import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';

interface HeadingProps {
  title: ComponentChildren;
  lead?: ComponentChildren;
  /** Controls that stand beside the title. */
  tools?: ComponentChildren;
}

export function Heading({
  title,
  lead,
  tools,
  level = 2,
  id,
}: HeadingProps & { level?: 1 | 2 | 3; id?: string }): VNode {
  const Title = `h${level}` as const;
  return (
    <div class="heading">
      <div>
        <Title id={id}>{title}</Title>
        {lead && <p class="muted">{lead}</p>}
      </div>
      {tools && <div class="row">{tools}</div>}
    </div>
  );
}

export function Card({ children, ...heading }: HeadingProps & { level?: 2 | 3; children?: ComponentChildren }): VNode {
  const id = useId();
  return (
    <section class="card stack" aria-labelledby={id}>
      <Heading id={id} {...heading} />
      {children}
    </section>
  );
}

export function Figures({ of }: { of: Record<string, ComponentChildren> }): VNode {
  return (
    <dl class="figures">
      {Object.entries(of).map(([name, value]) => (
        <div>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export type Tone = 'good' | 'bad' | 'busy' | 'accent';

export function Badge({ tone, children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

/** A bar that repeats a figure which stands beside it. */
export function Bar({ share, colour }: { share: number; colour?: string }): VNode {
  return (
    <span class="bar">
      <span style={{ width: `${100 * share}%`, background: colour }} />
    </span>
  );
}
