/** Millionths as a decimal, such as `12.500000`, without floating point. */
export function formatMoney(millionths: number): string {
  const digits = String(millionths).padStart(7, '0');
  return `${digits.slice(0, -6)}.${digits.slice(-6)}`;
}

/** The millionths in a decimal such as `12.5`, or undefined for any other text. */
export function parseMoney(text: string): number | undefined {
  const [, whole, fraction = ''] = /^(\d{1,9})(?:\.(\d{1,6}))?$/.exec(text) ?? [];
  return whole ? Number(whole + fraction.padEnd(6, '0')) : undefined;
}
