// Makes a link within a page show what it points to.

import { fragment, onLinkFollowed } from "../lib/address";
import { all, detailsAround } from "../lib/dom";

/** `clearFilters` is called when a link is followed to something that a filter hides. */
export function revealTargets(clearFilters: () => void): void {
  onLinkFollowed(() => {
    const target = document.getElementById(fragment());
    if (!target) return;
    const wasHidden = target.closest("[hidden]") !== null;
    if (wasHidden) clearFilters();
    if (unfold(target) || wasHidden) target.scrollIntoView();
  });

  // Here the filter wins: the reader may have set it after following the link, and then reloaded.
  const target = document.getElementById(fragment());
  if (target && !target.closest("[hidden]") && unfold(target)) target.scrollIntoView();
}

/** Opens an entry's own lists and all around it. Returns whether it could not be seen before. */
function unfold(target: Element): boolean {
  const closed = detailsAround(target).filter((details) => !details.open);
  const own = target.matches(".entries > li")
    ? all<HTMLDetailsElement>(":scope > div > details", target)
    : [];
  for (const details of [...closed, ...own]) details.open = true;
  return closed.length > 0;
}
