// What every page has: search, filters, and links into folded parts.

import { decodePath } from "./code/links";
import { addFilters } from "./site/filters";
import { addSearch } from "./site/search";

const search = document.getElementById("search");
if (search) addSearch(search, document.documentElement.dataset.root ?? "");

for (const toolbar of document.querySelectorAll<HTMLElement>("[data-filter]")) addFilters(toolbar);

/** Not every browser opens the details around the target of a link. */
function revealTarget(): void {
  const target = document.getElementById(decodePath(location.hash.slice(1)));
  let folded = target?.closest("details:not([open])");
  if (!folded) return;
  for (; folded; folded = folded.closest("details:not([open])")) folded.setAttribute("open", "");
  target?.scrollIntoView();
}
addEventListener("hashchange", revealTarget);
revealTarget();
