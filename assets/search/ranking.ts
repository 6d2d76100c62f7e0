// The order of search results.

import { sum } from "../lib/lists";

export interface Hit {
  title: string;
  about: string;
  /** From the site's root. */
  url: string;
}

/**
 * How well something fits, the best first. An "own" property is one of a subject that the query
 * names. A "name" is that of a subject, a package or a release.
 */
const FITS = [
  "full name",
  "whole name",
  "whole own property",
  "module",
  "start of name",
  "start of own property",
  "whole property",
  "inside name",
  "inside own property",
  "start of property",
  "inside property",
] as const;
export type Fit = (typeof FITS)[number];

/** Within a fit, hits are put in order by a number below this. */
const ORDERS = 8;
const MAX_HITS = 30;

/** Says where a text holds a word, if it does. */
export function placeOf(word: string, text: string): "whole" | "start of" | "inside" | undefined {
  const at = text.indexOf(word);
  if (at < 0) return undefined;
  if (at > 0) return "inside";
  return text.length === word.length ? "whole" : "start of";
}

/** Keeps only the first hits of each rank, so that a query which matches everything stays cheap. */
export class Ranking {
  private readonly ranks: Hit[][] = Array.from({ length: FITS.length * ORDERS }, () => []);

  add(fit: Fit, order: number, hit: () => Hit): void {
    const hits = this.ranks[FITS.indexOf(fit) * ORDERS + order];
    if (hits && hits.length < MAX_HITS) hits.push(hit());
  }

  countBetterThan(fit: Fit): number {
    const better = this.ranks.slice(0, FITS.indexOf(fit) * ORDERS);
    return sum(better.map((hits) => hits.length));
  }

  /** Whether a hit of this fit could still be among the best. */
  hasRoomFor(fit: Fit): boolean {
    return this.countBetterThan(fit) < MAX_HITS;
  }

  best(): Hit[] {
    return this.ranks.flat().slice(0, MAX_HITS);
  }
}

/** Joins what there is to say of a hit: "resource · removed · @pulumi/aws". */
export function about(...facts: (string | undefined)[]): string {
  return facts.filter(Boolean).join(" · ");
}
