import type { FunctionComponent, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { DataPage } from './pages/data/page.tsx';
import { PeoplePage } from './pages/people/page.tsx';
import { ReferencePage } from './pages/reference/page.tsx';
import { ReportsPage } from './pages/reports/page.tsx';
import { TryPage } from './pages/try/page.tsx';
import { UsagePage } from './pages/usage/page.tsx';
import { goTo, formatHref, type PageName, type PageProps, usePlace } from './place.ts';
import { type Session, useSession } from './session.ts';
import { Icon } from './ui/icon.tsx';

const PAGES: { name: PageName; title: string; short?: string; Page: FunctionComponent<PageProps> }[] = [
  { name: 'try', title: 'Try it', Page: TryPage },
  { name: 'people', title: 'People', Page: PeoplePage },
  { name: 'data', title: 'Data', Page: DataPage },
  { name: 'reports', title: 'Reports', Page: ReportsPage },
  { name: 'usage', title: 'Usage and keys', short: 'Usage', Page: UsagePage },
  { name: 'reference', title: 'API reference', short: 'API', Page: ReferencePage },
];

interface Props {
  sessions: Session[];
  onChoose: (secret: string) => void;
  onSignOut: () => void;
}

export function Shell({ sessions, onChoose, onSignOut }: Props): VNode {
  const { caller } = useSession();
  const place = usePlace();
  const { name, title, Page } = PAGES.find((page) => page.name === place.name) ?? PAGES[0];
  const { user, account, job } = place.query;
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = `${title} · Tagprint`;
    // As when a page loads: the next Tab enters the new page, and a screen reader starts there.
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [name, user, account, job]);

  const choose = ({ secret }: Session): void => {
    goTo(name);
    onChoose(secret);
  };
  return (
    <div class="shell">
      <header class="side">
        <span class="brand">
          <Icon name="print" /> Tagprint
        </span>
        <nav aria-label="Pages">
          {PAGES.map((page) => (
            <a href={formatHref(page.name)} aria-current={page.name === name ? 'page' : undefined}>
              <Icon name={page.name} />
              <span class="wide-only">{page.title}</span>
              <span class="narrow-only">{page.short ?? page.title}</span>
            </a>
          ))}
        </nav>
        <div class="account">
          {sessions.length > 1 ? (
            <select
              aria-label="App"
              value={caller.key.id}
              onChange={({ currentTarget }) => choose(sessions[currentTarget.selectedIndex])}
            >
              {sessions.map(({ caller }) => (
                <option value={caller.key.id}>{caller.app.name}</option>
              ))}
            </select>
          ) : (
            <span class="clipped">{caller.app.name}</span>
          )}
          <button class="quiet" onClick={onSignOut}>
            Sign out
          </button>
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <Page query={place.query} />
      </main>
    </div>
  );
}
