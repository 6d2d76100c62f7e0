// Filters the list of everything that a package has, by module and name.

import { followFilters, readFilter, writeFilters } from "../lib/address";
import { all, el } from "../lib/dom";
import { filterBox, nameMatcher } from "../lib/filtering";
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
  const total = modules.reduce((sum, { names }) => sum + names.length, 0);
  if (total < MANY_NAMES && !readFilter("q")) return undefined;

  const input = filterBox("Filter by module or name");
  const status = el("small", { role: "status" });
  toolbar.append(input, status);

  function apply(): void {
    const matches = nameMatcher(input.value);
    let shown = 0;
    for (const { element, names } of modules) {
      for (const { item, text } of names) item.hidden = !matches(text);
      const left = names.filter(({ item }) => !item.hidden).length;
      element.hidden = left === 0;
      shown += left;
    }
    status.textContent = input.value ? `${formatNumber(shown)} of ${formatNumber(total)} on this page` : "";
  }

  function change(): void {
    writeFilters({ q: input.value || undefined });
    apply();
  }

  input.addEventListener("input", change);
  followFilters(() => {
    const query = readFilter("q") ?? "";
    if (query === input.value) return;
    input.value = query;
    apply();
  });
  return () => {
    input.value = "";
    change();
  };
}
