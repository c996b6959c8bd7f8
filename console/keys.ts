import { useEffect, useState } from 'preact/hooks';

const ITEM = 'tagprint-keys';

/** The keys that this tab is signed in with, the one in use first. They are kept in session storage. */
export function useKeys(): [string[], (keys: string[]) => void] {
  const [keys, setKeys] = useState(currentKeys);
  useEffect(() => {
    const listener = (): void => setKeys(currentKeys());
    addEventListener('hashchange', listener);
    return () => removeEventListener('hashchange', listener);
  }, []);
  return [keys, (changed) => setKeys(saveKeys(changed))];
}

/** A link signs in with `#key=…`, which a browser never sends, and which is cleared from the address at once. */
function currentKeys(): string[] {
  const linked = new URLSearchParams(location.hash.slice(1)).getAll('key');
  if (!linked.length) return JSON.parse(sessionStorage.getItem(ITEM) ?? '[]') as string[];
  history.replaceState(null, '', location.pathname);
  return saveKeys(linked);
}

function saveKeys(keys: string[]): string[] {
  sessionStorage.setItem(ITEM, JSON.stringify(keys));
  return keys;
}
