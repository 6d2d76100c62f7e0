// One entry of a page as a filter sees it, with the lists that are folded inside it.

import { all, el } from "../lib/dom";
import { FEW_MATCHES, type Matcher } from "../lib/filtering";
import { sum } from "../lib/lists";
import { fold } from "../lib/match";
import { formatNumber } from "../lib/numbers";

/** An item of a folded list: a resource or a path that the change applies to, or an entry within. */
interface Item {
  element: HTMLElement;
  names: string;
  count: number;
  /** Only where the entry is about several subjects. */
  module?: string;
  /** It is the "and 60 more" that ends a long list. */
  isRest: boolean;
}

interface FoldedList {
  details: HTMLDetailsElement;
  items: Item[];
}

/** What a filter asks of an entry, severity aside. */
interface Test {
  matches: Matcher;
  inModule: (module: string) => boolean;
}

export class Entry {
  readonly severity: string;
  readonly modules: string[];
  /** How many changes it stands for. */
  readonly count: number;
  /** How many of those the filter shows. */
  shown: number;
  /** The folded lists in which the filter found something. */
  listsToOpen: HTMLDetailsElement[] = [];
  /** Read on first use, as a page may have thousands of entries. */
  private content?: { names: string; lists: FoldedList[] };

  constructor(readonly element: HTMLElement) {
    this.severity = element.classList[0] ?? element.closest(".changes")?.id ?? "";
    this.modules = element.closest<HTMLElement>("[data-module]")?.dataset.module?.split(" ") ?? [];
    this.count = countOf(element);
    this.shown = this.count;
  }

  hide(): void {
    this.element.hidden = true;
    this.shown = 0;
    this.listsToOpen = [];
  }

  /** Shows the entry if it or any item of its lists passes, and of the items only those that do. */
  filter({ matches, inModule }: Test): void {
    this.content ??= { names: headlineOf(this.element), lists: listsOf(this.element) };
    const { names, lists } = this.content;
    const wanted = this.modules.length === 0 || this.modules.some(inModule);
    const passes = (item: Item) =>
      (item.module === undefined || inModule(item.module)) && matches(`${names} ${item.names}`);
    const passing = wanted ? lists.flatMap((list) => list.items.filter(passes)) : [];
    if (!wanted || (passing.length === 0 && !matches(names))) {
      this.hide();
      return;
    }

    this.element.hidden = false;
    const kept = new Set(passing);
    this.listsToOpen = [];
    for (const list of lists) {
      const left = narrow(list, kept);
      const isNarrowed = left < list.items.length || !matches(names);
      if (isNarrowed && left > 0 && left <= FEW_MATCHES) this.listsToOpen.push(list.details);
    }

    const isWhole = matches(names) && this.modules.every(inModule);
    // Nobody knows how many of "and 60 more" would pass, so they count only if the whole entry does.
    const listed = sum(passing.filter((item) => !item.isRest).map((item) => item.count));
    this.shown = isWhole ? this.count : Math.min(Math.max(listed, 1), this.count);
  }
}

/** Hides the list's other items, says so beside its summary, and returns how many are left. */
function narrow({ details, items }: FoldedList, kept: Set<Item>): number {
  for (const item of items) item.element.hidden = !kept.has(item);
  const left = items.filter((item) => kept.has(item));
  const named = left.filter((item) => !item.isRest);
  details.hidden = left.length === 0;
  noteMatches(details, left.length < items.length ? named.length : undefined);
  return left.length;
}

/** Adds "12 shown" to the summary of a folded part, or with undefined takes it away. */
export function noteMatches(details: HTMLElement, shown: number | undefined): void {
  const summary = details.firstElementChild;
  summary?.querySelector(".shown")?.remove();
  if (shown !== undefined) summary?.append(el("span", { class: "shown" }, ` (${formatNumber(shown)} shown)`));
}

function countOf(element: HTMLElement): number {
  return Number(element.dataset.count ?? 1);
}

function namesOf(elements: (Element | null | undefined)[]): string {
  return fold(elements.map((element) => element?.textContent).join(" "));
}

/** The subjects and properties that an entry names while it is folded, without its prose. */
function headlineOf(entry: HTMLElement): string {
  const heading = entry.closest(".block[data-module]")?.querySelector("h3");
  return namesOf([heading, ...all(":scope > div > :is(b, code), :scope > a:not(.sev)", entry)]);
}

function listsOf(entry: HTMLElement): FoldedList[] {
  return all<HTMLDetailsElement>(":scope > div > details", entry).map((details) => ({
    details,
    items: all(":scope > ul > li", details).map(readItem),
  }));
}

function readItem(element: HTMLElement): Item {
  // Without pages to link to, as in the one-file report, a subject's name is bare text.
  const bareName = element.firstChild instanceof Text ? element.firstChild.data : "";
  const isRest = element.classList.contains("more");
  const named = all(
    ":scope > :is(a, code):not(.proof, .sev), div:not(.doc) > :is(b, code), li > code",
    element,
  );
  const names = isRest ? "" : `${fold(bareName)} ${namesOf(named)}`;
  return { element, names, count: countOf(element), module: element.dataset.module, isRest };
}
