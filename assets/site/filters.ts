// Filters by severity, module and name, for pages that are long enough to need them.

import { el } from "../lib/dom";

const severities = ["breaking", "warning", "compatible", "docs"];
const longEnough = 12;

const all = (selector: string, root: ParentNode = document) => [
  ...root.querySelectorAll<HTMLElement>(selector),
];

export function addFilters(toolbar: HTMLElement): void {
  if (toolbar.dataset.filter === "modules") filterNames(toolbar);
  else filterEntries(toolbar);
}

/** Hides the parents in which no item is left. */
function hideEmpty(parents: string, items: string): void {
  for (const parent of all(parents)) parent.hidden = !parent.querySelector(`:scope ${items}:not([hidden])`);
}

const filterBox = (label: string) =>
  el("input", { type: "search", placeholder: label, "aria-label": label, size: 28 });

/** Returns a test for lower-case text that holds every word in the box. */
function matcher(input: HTMLInputElement): (text: string) => boolean {
  const words = input.value.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

function filterNames(toolbar: HTMLElement): void {
  const names = all(".module").flatMap((module) =>
    all("li", module).map((item) => ({
      item,
      text: `${module.dataset.module}.${item.textContent}`.toLowerCase(),
    })),
  );
  if (names.length < 2 * longEnough) return;
  const input = filterBox("Filter by module or name");
  const status = el("small", { role: "status" });
  input.addEventListener("input", () => {
    const matches = matcher(input);
    for (const { item, text } of names) item.hidden = !matches(text);
    hideEmpty(".module", "li");
    status.textContent =
      input.value && `${names.filter(({ item }) => !item.hidden).length} of ${names.length}`;
  });
  toolbar.append(input, status);
}

/** The modules that an entry concerns: its block's, or for one about many subjects, each of theirs. */
function modulesOf(entry: HTMLElement): string[] {
  const own = entry.dataset.module ?? entry.closest<HTMLElement>("[data-module]")?.dataset.module;
  return own?.split(" ") ?? [];
}

/** The resources and properties that an entry is about, without its prose. */
function namesOf(entry: HTMLElement): string {
  const heading = entry.closest(".block[data-module]")?.firstElementChild;
  const names = all(
    "b, div:not(.doc) > code, .places > li > :is(a, code):not(.proof), :scope > a:not(.sev)",
    entry,
  );
  return [heading, ...names]
    .map((name) => name?.textContent)
    .join(" ")
    .toLowerCase();
}

function filterEntries(toolbar: HTMLElement): void {
  const entries = all(".entries > li[id], .block > .places > li");
  if (entries.length < longEnough) return;
  const severityOf = (entry: HTMLElement) => entry.className || entry.closest(".changes")?.id;

  const input = filterBox(
    toolbar.dataset.filter === "history" ? "Filter by property" : "Filter by resource or property",
  );
  let names: string[] | undefined; // read on first use, as a page may have thousands
  toolbar.append(input);

  const boxes = severities
    .filter((severity) => entries.some((entry) => severityOf(entry) === severity))
    .map((severity) => el("input", { type: "checkbox", checked: true, value: severity }));
  if (boxes.length > 1) toolbar.append(...boxes.map((box) => el("label", {}, box, box.value)));

  const modules = [...new Set(entries.flatMap(modulesOf))].sort();
  const options = modules.map((module) => el("option", { value: module }, module || "Top level"));
  const select = el("select", { "aria-label": "Module" }, el("option", { value: "*" }, "All modules"));
  select.append(...options);
  if (modules.length > 1) toolbar.append(select);

  const status = el("small", { role: "status" });
  toolbar.append(status);
  toolbar.addEventListener("input", () => {
    names ??= entries.map(namesOf);
    const matches = matcher(input);
    const off = new Set(boxes.filter((box) => !box.checked).map((box) => box.value));
    for (const [i, entry] of entries.entries()) {
      const elsewhere = select.value !== "*" && !modulesOf(entry).includes(select.value);
      entry.hidden = elsewhere || off.has(severityOf(entry) ?? "") || !matches(names[i] ?? "");
    }
    hideEmpty(".event > div > details, .event, .docs-only", ".entries > li[id]");
    hideEmpty(".block", "> ul > li");
    hideEmpty(".changes", ".block");
    const hidden = entries.filter((entry) => entry.hidden).length;
    for (const outline of all(".outline")) outline.inert = hidden > 0;
    status.textContent = hidden ? `${entries.length - hidden} of ${entries.length} entries` : "";
  });
}
