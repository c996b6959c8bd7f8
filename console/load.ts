import { useEffect, useState } from 'preact/hooks';
import { type Input, type Output, pages, type RouteName } from '../client/client.ts';
import { useSession } from './session.ts';

/** While it is busy, `value` is still the one before, so that a page does not flicker. */
export interface Load<T> {
  value?: T;
  error?: Error;
  busy: boolean;
  reload: () => void;
}

export interface ReloadOptions<T> {
  /** Loads again whenever this changes. */
  on?: unknown;
  /** Loads again, less and less often, until this holds. */
  until?: (value: T) => boolean;
}

export interface List<Row> {
  rows: Row[];
  /** Absent at the end of the list. */
  showMore?: () => void;
}

const POLL_MS = { first: 250, last: 10_000 };
const LARGEST_PAGE = 500;
/** A search gets short pages. Each counts as at least this many rows, so that it does not read all of a large app. */
const ROWS_PER_PAGE = 4;

export function useLoad<T>(load: () => Promise<T>, { on, until = () => true }: ReloadOptions<T> = {}): Load<T> {
  const [round, setRound] = useState(0);
  const [outcome, setOutcome] = useState<{ of?: string; value?: T; error?: Error }>({});
  const wanted = JSON.stringify([on, round]);
  useEffect(() => {
    let isWanted = true;
    const start = Date.now();
    const run = async (): Promise<void> => {
      while (isWanted) {
        const value = await load();
        if (isWanted) setOutcome({ of: wanted, value });
        if (until(value)) return;
        const pause = Math.min(POLL_MS.last, Math.max(POLL_MS.first, (Date.now() - start) / 10));
        await new Promise((resolve) => setTimeout(resolve, pause));
      }
    };
    run().catch((error: Error) => isWanted && setOutcome({ of: wanted, error }));
    return () => void (isWanted = false);
  }, [wanted]);
  const busy = outcome.of !== wanted;
  return { value: outcome.value, error: busy ? undefined : outcome.error, busy, reload: () => setRound((n) => n + 1) };
}

function useRoute<Name extends RouteName>(name: Name): (input: Input<Name>) => Promise<Output<Name>> {
  return useSession().client[name] as (input: Input<Name>) => Promise<Output<Name>>;
}

/** The answer to a call, which is made again when its input changes. */
export function useCall<Name extends RouteName>(
  name: Name,
  input: Input<Name>,
  { on, until }: ReloadOptions<Output<Name>> = {},
): Load<Output<Name>> {
  const call = useRoute(name);
  return useLoad(() => call(input), { on: [input, on], until });
}

/** The first rows of a listing. Showing more doubles them. */
export function useList<Name extends Extract<RouteName, `list${string}`>, Row>(
  name: Name,
  input: Input<Name> & { limit: number },
  selectRows: (page: Output<Name>) => Row[],
  { on, until }: ReloadOptions<List<Row>> = {},
): Load<List<Row>> {
  const call = useRoute(name) as (query: object) => Promise<Output<Name> & { next?: string }>;
  const listing = JSON.stringify(input);
  const [grown, setGrown] = useState({ listing, size: input.limit });
  const size = grown.listing === listing ? grown.size : input.limit;
  const load = async (): Promise<List<Row>> => {
    const rows: Row[] = [];
    let calls = 0;
    for await (const page of pages(call, { ...input, limit: Math.min(size, LARGEST_PAGE) })) {
      rows.push(...selectRows(page));
      const isEnough = Math.max(rows.length, ++calls * ROWS_PER_PAGE) >= size;
      if (isEnough && page.next) return { rows, showMore: () => setGrown({ listing, size: 2 * size }) };
    }
    return { rows };
  };
  return useLoad(load, { on: [listing, size, on], until });
}

/** The text once typing has paused. */
export function useSettled(text: string): string {
  const [settled, setSettled] = useState(text);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(text), 300);
    return () => clearTimeout(timer);
  }, [text]);
  return settled;
}
