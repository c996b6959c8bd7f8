import type { VNode } from 'preact';
import { Heading } from '../../ui/layout.tsx';
import { Keys } from './keys.tsx';
import { Usage } from './usage.tsx';

export function UsagePage(): VNode {
  return (
    <>
      <Heading level={1} title="Usage and keys" lead="What this app has used and owes, and who may call it." />
      <Usage />
      <Keys />
    </>
  );
}
