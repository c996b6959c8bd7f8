const SERIES_COLOURS = [
  ['#2563eb', '#6ea8ff'],
  ['#d9650b', '#ffa552'],
  ['#0b8a66', '#45d1a5'],
  ['#b93a94', '#f08bd2'],
  ['#7048d8', '#b09aff'],
  ['#9a7b00', '#e6cc52'],
  ['#0885a8', '#5ed0f0'],
  ['#cf3039', '#ff8088'],
];

/** The colours that the HTML reports and the console share, as CSS variables for the light and dark schemes. */
export const PALETTE = `
:root {
  --page: light-dark(#f6f7f9, #0f131b);
  --card: light-dark(#ffffff, #181d28);
  --line: light-dark(#e2e5eb, #2c3342);
  --text: light-dark(#1b2130, #e6e9f0);
  --muted: light-dark(#5d677a, #98a2b3);
  --highlight: light-dark(#eaf1ff, #1d2c4a);
  ${SERIES_COLOURS.map(([light, dark], i) => `--series-${i + 1}: light-dark(${light}, ${dark});`).join('\n  ')}
}`;

/** A colour for each series of a chart. */
export const SERIES = SERIES_COLOURS.map((_, i) => `var(--series-${i + 1})`);
/** The colour of a baseline, which the series are compared with. */
export const MUTED = 'var(--muted)';
