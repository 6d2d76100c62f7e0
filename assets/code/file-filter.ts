// The filters for files: the box that both viewers have, and what it does to a list of changed files.

import { followFilters, readFilter, writeFilters } from "../lib/address";
import { all, el } from "../lib/dom";
import { FEW_MATCHES, filterBox, type Matcher, Opener, pathMatcher, showShare } from "../lib/filtering";
import { fold } from "../lib/match";
import { count, formatNumber } from "../lib/numbers";
import type { ChangedFile } from "./changed-file";

/** A search box whose text lives in the address. */
export class FileFilterBox {
  readonly input = filterBox("Filter files");

  /** `apply` is called as the text changes, with undefined when it is empty. */
  constructor(private readonly apply: (matches?: Matcher) => void) {
    this.input.addEventListener("input", () => this.change());
  }

  /** Applies what the address holds, now and on Back and Forward. */
  followAddress(): void {
    followFilters(() => {
      const query = readFilter("file") ?? "";
      if (query === this.input.value) return;
      this.input.value = query;
      this.applyText();
    });
  }

  clear(): void {
    this.input.value = "";
    this.change();
  }

  private change(): void {
    writeFilters({ file: this.input.value || undefined });
    this.applyText();
  }

  private applyText(): void {
    const query = this.input.value.trim();
    this.apply(query ? pathMatcher(query) : undefined);
  }
}

/** Hides the files whose path and resource do not match, and the groups and classes left empty. */
export class ChangedFileFilter {
  readonly box = new FileFilterBox((matches) => this.apply(matches));
  readonly status = el("span", { class: "match-count", role: "status" });
  private readonly opener = new Opener();

  constructor(
    private readonly root: Element,
    private readonly files: Map<Element, ChangedFile>,
  ) {
    this.status.textContent = count(files.size, "file");
    this.box.followAddress();
  }

  private apply(matches?: Matcher): void {
    const classes = all<HTMLDetailsElement>("details.file-class", this.root);
    let shown = 0;
    for (const details of classes) {
      let inClass = 0;
      for (const group of all(".file-group", details)) inClass += this.filterGroup(group, matches);
      details.hidden = inClass === 0;
      showShare(details.querySelector("summary .count"), inClass);
      shown += inClass;
    }
    this.opener.openOnly(matches && shown <= FEW_MATCHES ? classes : []);

    const total = count(this.files.size, "file");
    this.status.textContent = matches ? `${formatNumber(shown)} of ${total}` : total;
  }

  /** Returns how many of the group's files are left. */
  private filterGroup(group: HTMLElement, matches?: Matcher): number {
    const subject = group.querySelector("h3")?.textContent ?? "";
    const rows = all(".file-list > li", group);
    for (const row of rows) {
      row.hidden = matches !== undefined && !matches(fold(`${this.files.get(row)?.path} ${subject}`));
    }
    const left = rows.filter((row) => !row.hidden).length;
    group.hidden = left === 0;
    return left;
  }
}
