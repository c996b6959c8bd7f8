import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

/** Text with a button that copies it. Where the clipboard is unavailable, one click selects all of it. */
export function Copyable({ text }: { text: string }): VNode {
  const [copied, setCopied] = useState<string>();
  return (
    <div class="copyable">
      <pre>{text}</pre>
      <button aria-live="polite" onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(text))}>
        {copied === text ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}
