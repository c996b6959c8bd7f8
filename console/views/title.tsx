import type { VNode } from 'preact';

/** A resource's name. Its URL is anybody's text, so only a web address becomes a link. */
export function Title({ id, title, url }: { id: string; title?: string; url?: string }): VNode {
  const name = title || id;
  return /^https?:\/\//i.test(url ?? '') ? (
    <a class="title" href={url} target="_blank" rel="noreferrer">
      {name}
    </a>
  ) : (
    <span class="title">{name}</span>
  );
}
