// The reader's choices, which live in the address; the resources are also remembered per package.

import type { Data } from "./data";

export interface State {
  from: string;
  to: string;
  /** Names or tokens. */
  mine: string[];
  /** Whether changes to others are hidden. */
  narrowed: boolean;
}

export const splitNames = (text: string): string[] => text.split(/[\s,;"'`]+/).filter(Boolean);

/** Takes the leading v that tools add, and the + that a query string turns into a space. */
export const cleanVersion = (version: string): string =>
  version.trim().replace(/^v/, "").replaceAll(" ", "+");

const storageKey = (data: Data) => `sdklog.resources.${data.package}`;

function remembered(data: Data): string[] {
  try {
    return splitNames(localStorage.getItem(storageKey(data)) ?? "");
  } catch {
    return []; // storage is switched off
  }
}

export function remember(data: Data, mine: string[]): void {
  try {
    localStorage.setItem(storageKey(data), mine.join(","));
  } catch {
    // The address still holds them.
  }
}

/** By default, the latest release against the one before it. An empty `only=` asks for everything. */
export function readState(data: Data): State {
  const params = new URLSearchParams(location.hash.slice(1));
  const latest = data.versions.at(-1)?.version ?? "";
  const version = (key: string) => cleanVersion(params.get(key) ?? "").replace(/^latest$/, latest);
  const to = version("to") || latest;
  const before = data.versions.findIndex((v) => v.version === to) - 1;
  const from = version("from") || (data.versions[before] ?? data.versions[0])?.version || "";
  const only = splitNames(params.getAll("only").join(","));
  const narrowed = only.length > 0 || !params.has("only");
  return { from, to, mine: only.length > 0 ? only : remembered(data), narrowed };
}

export function writeState({ from, to, mine, narrowed }: State): void {
  const only = mine.length > 0 ? `&only=${narrowed ? mine.map(encodeURIComponent).join(",") : ""}` : "";
  history.replaceState(null, "", `#from=${encodeURIComponent(from)}&to=${encodeURIComponent(to)}${only}`);
}
