// Filters the list of everything that a package has, by module and name.

import { readFilter } from "../lib/address";
import { all, el } from "../lib/dom";
import { nameMatcher, TextFilter } from "../lib/filtering";
import { sum } from "../lib/lists";
import { fold } from "../lib/match";
import { formatNumber } from "../lib/numbers";

/** A shorter list gets no filter, unless the address asks for one. */
const MANY_NAMES = 24;

export function addNameFilter(toolbar: HTMLElement): (() => void) | undefined {
  const modules = all(".module").map((element) => ({
    element,
    names: all("li", element).map((item) => ({
      item,
      text: fold(`${element.dataset.module}.${item.textContent}`),
    })),
  }));
  const total = sum(modules.map(({ names }) => names.length));
  if (total < MANY_NAMES && !readFilter("q")) return undefined;

  const status = el("small", { role: "status" });
  const filter = new TextFilter("Filter by module or name", "q", (query) => {
    const matches = nameMatcher(query);
    let shown = 0;
    for (const { element, names } of modules) {
      for (const { item, text } of names) item.hidden = !matches(text);
      const left = names.filter(({ item }) => !item.hidden).length;
      element.hidden = left === 0;
      shown += left;
    }
    status.textContent = query ? `${formatNumber(shown)} of ${formatNumber(total)} on this page` : "";
  });
  toolbar.append(filter.input, status);
  filter.followAddress();
  return () => filter.clear();
}
