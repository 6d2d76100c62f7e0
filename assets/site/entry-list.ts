// Applies a filter to a page's entries, and makes the headings, counts and outline follow it.

import { all, detailsAround } from "../lib/dom";
import { nameMatcher, Opener, showShare } from "../lib/filtering";
import { sum } from "../lib/lists";
import { fold } from "../lib/match";
import { Entry, noteMatches } from "./entry";

/** What the reader asks for. A field that is undefined excludes nothing. */
export interface Choice {
  query: string;
  severities?: string[];
  module?: string;
}

export function isEverything({ query, severities, module }: Choice): boolean {
  return query === "" && severities === undefined && module === undefined;
}

/** A long release lists some subjects by name alone, in a block's own list of places. */
const ENTRIES = ".entries > li[id], .block > .places > li";
/** What stands for changes that the page does not list. */
const LEFT_OUT = "li.more, .block > .places, .changes .caution";
/** All that goes when its entries do: a release's sections and blocks, and a history's parts. */
const GROUPS = ".changes, .block, .event, .event > div > details, .docs-only";

const changesShown = (entries: Entry[]) => sum(entries.map((entry) => entry.shown));
const visible = (selector: string, root: ParentNode) => all(selector, root).filter(({ hidden }) => !hidden);

export class EntryList {
  private readonly byElement = new Map(all(ENTRIES).map((element) => [element, new Entry(element)]));
  readonly entries = [...this.byElement.values()];
  /** How many changes the entries stand for. */
  readonly total = sum(this.entries.map((entry) => entry.count));
  private readonly opener = new Opener();

  /** Hides all that the choice excludes, and returns how many changes are left. */
  show(choice: Choice): number {
    const test = { matches: nameMatcher(choice.query), inModule: moduleTest(choice.module) };
    for (const entry of this.entries) {
      if (choice.severities?.includes(entry.severity) === false) entry.hide();
      else entry.filter(test);
    }
    for (const group of all(GROUPS)) this.updateGroup(group);
    for (const section of all(".changes")) this.updateOutline(section);
    this.opener.openOnly(this.holdersOfMatches(choice));
    return changesShown(this.entries);
  }

  /** Whether the page left out changes that the choice would have to look at. */
  mayMiss({ query, severities, module }: Choice): boolean {
    if (query === "" && module === undefined) return false;
    return all(LEFT_OUT).some((element) => {
      const section = element.closest(".changes");
      return !section || !severities || severities.includes(section.id);
    });
  }

  private entriesIn(group: Element): Entry[] {
    return all(ENTRIES, group).flatMap((element) => this.byElement.get(element) ?? []);
  }

  private updateGroup(group: HTMLElement): void {
    const entries = this.entriesIn(group);
    const shown = changesShown(entries);
    const isWhole = entries.every((entry) => entry.shown === entry.count);
    group.hidden = shown === 0 && !isWhole;
    if (group.matches(".changes")) {
      showShare(group.querySelector("h2 .count"), isWhole ? undefined : shown);
    } else if (group.matches(".block")) {
      const total = group.querySelector<HTMLElement>("h3 .total");
      showShare(total, isWhole ? undefined : shareOfList(total, entries));
    } else if (group.matches(".docs-only")) {
      const releases = all(".event", group).filter((event) => changesShown(this.entriesIn(event)) > 0);
      noteMatches(group, isWhole ? undefined : releases.length);
    } else if (group.matches("details")) {
      noteMatches(group, isWhole ? undefined : shown);
    }
  }

  /** The outline has a label for each section, then a link to each list and one to the first subject. */
  private updateOutline(section: HTMLElement): void {
    const label = document.querySelector<HTMLElement>(`.outline > [href="#${section.id}"]`);
    const links = label?.nextElementSibling;
    if (!label || !(links instanceof HTMLElement)) return;
    label.hidden = section.hidden;
    links.hidden = section.hidden;
    for (const item of all("li", links)) {
      const link = item.querySelector("a");
      const total = item.querySelector("small");
      const block = link && document.getElementById(link.hash.slice(1));
      if (!block || !total) continue;
      if (block.dataset.module === undefined) {
        item.hidden = block.hidden;
        total.textContent = block.querySelector("h3 .total")?.textContent ?? total.textContent;
        continue;
      }
      const subjects = visible(".block[data-module]", section);
      const isWhole = !section.querySelector(".block[hidden], .block > .places > [hidden]");
      item.hidden = subjects.length === 0;
      const namedOnly = visible(".block > .places > li", section);
      showShare(total, isWhole ? undefined : subjects.length + namedOnly.length);
      if (subjects[0]) link.hash = subjects[0].id;
    }
  }

  /**
   * Returns the folded parts to open. A filter by severity alone opens none, except one for only the docs
   * changes, which start folded.
   */
  private holdersOfMatches({ query, severities, module }: Choice): HTMLDetailsElement[] {
    if (query.trim() === "" && module === undefined && severities?.join() !== "docs") return [];
    const shown = this.entries.filter((entry) => entry.shown > 0);
    return shown.flatMap((entry) => [...detailsAround(entry.element), ...entry.listsToOpen]);
  }
}

/** A module holds those inside it, so that "apps" takes in "apps.v1". The top level holds only its own. */
function moduleTest(chosen: string | undefined): (module: string) => boolean {
  if (chosen === undefined) return () => true;
  const wanted = fold(chosen);
  return (module) => fold(module) === wanted || fold(module).startsWith(`${wanted}.`);
}

/** "In many places" is headed by the number of its entries, and other lists by that of their changes. */
function shareOfList(total: HTMLElement | null, entries: Entry[]): number {
  const whole = (total?.dataset.total ?? total?.textContent)?.replaceAll(",", "");
  const countsEntries = Number(whole) === entries.length;
  return countsEntries ? entries.filter((entry) => entry.shown > 0).length : changesShown(entries);
}
