// Fills the toolbars that pages leave for filters.

import { addEntryFilter } from "./entry-filter";
import { addNameFilter } from "./name-filter";

/** Returns a function that clears the filter, if the page is long enough to get one. */
export function addFilters(toolbar: HTMLElement): (() => void) | undefined {
  switch (toolbar.dataset.filter) {
    case "modules":
      return addNameFilter(toolbar);
    case "history":
      return addEntryFilter(toolbar, "Filter the history");
    default:
      return addEntryFilter(toolbar, "Filter by name or property");
  }
}
