/** Styles what `renderReport` makes, in the colours of `PALETTE`. */
export const STYLE = `
.report {
  max-width: 1100px; margin: 0 auto; padding: 32px 20px 64px;
  color: var(--text); font: 15px/1.55 system-ui, sans-serif; overflow-wrap: anywhere;

  h1 { margin: 0 0 16px; font-size: 28px; line-height: 1.2; letter-spacing: -0.02em; }
  h2 { margin: 44px 0 8px; font-size: 20px; letter-spacing: -0.01em; }
  h3 { margin: 0 0 8px; font-size: 15px; }
  p { margin: 8px 0; max-width: 90ch; }
  .headlines { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(220px, 100%), 1fr)); gap: 16px; margin: 20px 0; }
  .headline { color: var(--muted); font-size: 14px; line-height: 1.4; }
  .headline strong { display: block; margin-bottom: 4px; color: var(--text); font-size: clamp(18px, 1.9vw, 24px); letter-spacing: -0.02em; }
  .finding { padding-left: 14px; border-left: 3px solid var(--series-1); font-size: 16px; }
  .note { margin-bottom: 0; color: var(--muted); font-size: 13px; }
  .table, .chart, .headline { padding: 14px 16px; border: 1px solid var(--line); border-radius: 10px; background: var(--card); }
  .table { margin: 16px 0; overflow-x: auto; }
  table { width: 100%; border-collapse: collapse; font-size: 13.5px; font-variant-numeric: tabular-nums; }
  th, td { padding: 5px 7px; text-align: left; overflow-wrap: normal; }
  th { color: var(--muted); font-weight: 600; white-space: nowrap; }
  td { border-top: 1px solid var(--line); }
  .number { text-align: right; white-space: nowrap; }
  .best { background: var(--highlight); font-weight: 600; }
  .charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(440px, 100%), 1fr)); gap: 16px; margin: 16px 0; }
  dl { display: grid; grid-template-columns: fit-content(40%) 1fr; gap: 4px 20px; margin: 32px 0 0; padding-top: 20px; border-top: 1px solid var(--line); font-size: 13px; }
  dt { font-weight: 600; }
  dd { margin: 0; color: var(--muted); }
  figure { margin: 0; }
  .plot { --plot-background: var(--card); display: block; max-width: 100%; height: auto; font-size: 12px; }
  .plot text { white-space: pre; }
  .plot-swatches { display: flex; flex-wrap: wrap; gap: 2px 14px; margin-bottom: 6px; font-size: 13px; }
  .plot-swatch { display: inline-flex; align-items: center; margin: 0; }
  .plot-swatch svg { width: 10px; height: 10px; margin-right: 6px; border-radius: 2px; }
}`;
