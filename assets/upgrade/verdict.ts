// The sentence that sums up. It is the twin of internal/changelog/verdict.go.

import { formatNumber, plural } from "../lib/numbers";
import { at, BREAKING, type Counts } from "./data";

/** Returns "2 warnings". */
export function countOf(severity: number, count: number): string {
  return plural(count, at(["breaking change", "warning", "compatible change"], severity));
}

/** Words each count that is not zero: "1 breaking change, 2 warnings". */
export function listCounts(counts: Counts): string {
  return counts.flatMap((count, severity) => (count > 0 ? countOf(severity, count) : [])).join(", ");
}

/**
 * `within` is what was compared, which is all that "no breaking changes" speaks for. `elsewhere` counts
 * the breaking changes outside a selection.
 */
export function verdictOf(counts: Counts, within: string, elsewhere?: number): string {
  const [breaking, ...others] = counts;
  if (breaking > 0 && elsewhere === undefined) return `${listCounts(counts)}.`;
  let opening = `${breaking > 0 ? countOf(BREAKING, breaking) : "No breaking changes"} in ${within}`;
  if (elsewhere !== undefined) opening += `; ${elsewhere > 0 ? formatNumber(elsewhere) : "none"} elsewhere`;
  const rest = listCounts([0, ...others]);
  return rest ? `${opening}. ${rest}.` : `${opening}.`;
}
