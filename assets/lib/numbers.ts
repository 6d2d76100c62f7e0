const english = new Intl.NumberFormat("en");

/** Returns "17,000". */
export function formatNumber(n: number): string {
  return english.format(n);
}

/** Returns "1 file" or "17,000 files". */
export function plural(n: number, noun: string): string {
  return `${formatNumber(n)} ${noun}${n === 1 ? "" : "s"}`;
}
