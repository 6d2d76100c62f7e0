// What every page has: search, filters, and links into folded parts.

import { siteRoot } from "./lib/address";
import { all } from "./lib/dom";
import { addSearch } from "./search/box";
import { addFilters } from "./site/filters";
import { revealTargets } from "./site/targets";

const search = document.getElementById("search");
if (search) addSearch(search, siteRoot());

const clearers = all("[data-filter]").map(addFilters);
revealTargets(() => {
  for (const clear of clearers) clear?.();
});
