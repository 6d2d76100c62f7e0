// What the reader asks about one package. All of it but the stack is kept in the address.

import { recall, remember } from "../lib/storage";
import { type Catalog, positionOf, type Severity, severities } from "./data";
import type { Stack } from "./stack";

export interface Question {
  /** Empty if it is not known. A stack may give several, with commas between. */
  from: string;
  to: string;
  /** Names or tokens of what the reader uses. */
  mine: string[];
  /** Whether changes to all else are only counted. */
  narrowed: boolean;
  /** The severities that are listed. */
  listed: Severity[];
  /** The stack that gave `mine`. */
  stack?: Stack;
}

/** Changes part of the question. */
export type Ask = (change: Partial<Question>) => void;

export const splitNames = (text: string): string[] => text.split(/[\s,;"'`]+/).filter(Boolean);

/** Drops the leading v that tools add, and restores the + that a query string turns into a space. */
const cleanVersion = (version: string): string => version.trim().replace(/^v/i, "").replaceAll(" ", "+");

const storageKey = (pkg: Catalog) => `resources.${pkg.package}`;

/** Keeps the names for later visits to the package's page. */
export function rememberNames(pkg: Catalog, mine: string[]): void {
  remember(storageKey(pkg), mine.join(","));
}

/** Returns the parameters of the address: those after # if there are any, and else those after ?. */
export function parameters(): URLSearchParams {
  const fragment = location.hash.slice(1);
  if (fragment.includes("=")) return new URLSearchParams(fragment);
  const query = new URLSearchParams(location.search);
  if (fragment) query.set("entry", fragment);
  return query;
}

/** By default, the latest release against the one before it. An empty `only=` asks for everything. */
export function readQuestion(pkg: Catalog, params: URLSearchParams): Question {
  const latest = pkg.versions.at(-1)?.version ?? "";
  const version = (key: string) => cleanVersion(params.get(key) ?? "").replace(/^latest$/i, latest);
  const to = version("to") || latest;
  const previous = pkg.versions[Math.max(positionOf(pkg, to) - 1, 0)]?.version ?? "";
  const only = splitNames(params.getAll("only").join(","));
  const asked = splitNames(params.get("severity")?.toLowerCase() ?? severities.join(","));
  return {
    from: params.has("from") ? version("from") : previous,
    to,
    mine: only.length > 0 ? only : splitNames(recall(storageKey(pkg)) ?? ""),
    narrowed: only.length > 0 || !params.has("only"),
    listed: severities.filter((severity) => asked.includes(severity)),
  };
}

/** Leaves readable the punctuation of names and tokens, which a fragment may hold. */
function encode(value: string): string {
  return encodeURIComponent(value).replace(/%2C|%2F|%3A/g, decodeURIComponent);
}

/** Returns the fragment that asks the question, and perhaps points at one entry of the answer. */
export function fragmentOf({ from, to, mine, narrowed, listed }: Question, entry?: string): string {
  let fragment = `#from=${encode(from)}&to=${encode(to)}`;
  if (mine.length > 0) fragment += `&only=${narrowed ? encode(mine.join(",")) : ""}`;
  if (listed.length < severities.length) fragment += `&severity=${listed.join(",")}`;
  if (entry) fragment += `&entry=${encode(entry)}`;
  return fragment;
}
