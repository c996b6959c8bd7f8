import type { VNode } from 'preact';

/** Strokes on a grid of 24. */
const PATHS = {
  print: 'M12 2a10 10 0 1 1-10 10M3.3 7A10 10 0 0 1 7 3.3M12 6.5a5.5 5.5 0 1 0 5.5 5.5M12 11v2',
  try: 'M4 4h8l8.5 8.5-8 8L4 12zM8.5 8.5h.01',
  people: 'M12 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8M4.5 20.5c.8-3.5 3.6-5 7.5-5s6.7 1.5 7.5 5',
  data: 'M4 6c0-4 16-4 16 0s-16 4-16 0v12c0 4 16 4 16 0V6M4 12c0 4 16 4 16 0',
  reports: 'M4 4v16h16M9 16v-4M13.5 16V7M18 16v-6',
  usage: 'M8 11a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M11.3 12.3 20 3.5M16.5 7l3 3',
  reference: 'm8 7-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14',
  upload: 'M12 16V4M7 9l5-5 5 5M4 15v5h16v-5',
  download: 'M12 4v12M7 11l5 5 5-5M4 20h16',
  close: 'm7 7 10 10M17 7 7 17',
  plus: 'M12 6v12M6 12h12',
  back: 'm14 6-6 6 6 6',
  forward: 'm10 6 6 6-6 6',
  alert: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 7.5v5.5M12 16.5h.01',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
