// Reads and writes the page's address, which holds its state. Filters live in the query, as in
// "?severity=breaking&module=s3", because the fragment is taken by links to entries and lines.

/** Returns a filter's value, or undefined if it is not set. */
export function readFilter(name: string): string | undefined {
  return new URLSearchParams(location.search).get(name) ?? undefined;
}

/** Sets filters, or with undefined unsets them, without adding a step to the browser's history. */
export function writeFilters(values: Record<string, string | undefined>): void {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  url.search = url.search.replaceAll("%2C", ",");
  try {
    history.replaceState(history.state, "", url);
  } catch {
    // A sandboxed preview of the one-file report may not change its address. The filter still works.
  }
}

/** Calls `restore` now, and whenever Back or Forward leads to other filters on this same page. */
export function followFilters(restore: () => void): void {
  restore();
  addEventListener("popstate", restore);
}

/** In a path that is not UTF-8, the bytes beyond ASCII stay encoded, as they are in chunks. */
export function decodePath(encoded: string): string {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded.replace(/%[0-7][0-9a-f]/gi, decodeURIComponent);
  }
}

/** Returns what follows the # in the address, decoded. */
export function fragment(): string {
  return decodePath(location.hash.slice(1));
}

/** Calls `follow` for each link within the page, even the one that is in the address already. */
export function onLinkFollowed(follow: () => void): void {
  addEventListener("hashchange", follow);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    // It waits for the browser's own scrolling, which follows the click.
    if (link?.hash && link.href === location.href && !opensElsewhere) setTimeout(follow);
  });
}

/** Returns the way from this page to the site's root, such as "../../". */
export function siteRoot(): string {
  return document.documentElement.dataset.root ?? "";
}
