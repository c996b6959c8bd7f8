import { useEffect, useState } from 'preact/hooks';

export type PageName = 'try' | 'people' | 'data' | 'reports' | 'usage' | 'reference';
export type PageQuery = Record<string, string | undefined>;

export interface PageProps {
  query: PageQuery;
}

/** The current page and its query are in the URL's fragment, as in `#/people?user=ada`, so that no id reaches a log. */
export function formatHref(page: PageName, query: PageQuery = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `#/${page}${given.length ? `?${new URLSearchParams(given).toString()}` : ''}`;
}

export function goTo(page: PageName, query?: PageQuery): void {
  location.hash = formatHref(page, query);
}

export function usePlace(): { name: string; query: PageQuery } {
  const [hash, setHash] = useState(location.hash);
  useEffect(() => {
    const listener = (): void => setHash(location.hash);
    addEventListener('hashchange', listener);
    listener();
    return () => removeEventListener('hashchange', listener);
  }, []);
  const [, name = '', search] = /^#\/(\w+)\??(.*)/.exec(hash) ?? [];
  return { name, query: Object.fromEntries(new URLSearchParams(search)) };
}
