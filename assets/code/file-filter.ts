// The filters for files: the box that both viewers have, and what it does to a list of changed files.

import { all, el } from "../lib/dom";
import { FEW_MATCHES, type Matcher, Opener, pathMatcher, showShare, TextFilter } from "../lib/filtering";
import { fold } from "../lib/match";
import { formatNumber, plural } from "../lib/numbers";
import type { ChangedFile } from "./changed-file";

/** `apply` is called as the text changes, with undefined when it is empty. */
export function fileFilter(apply: (matches?: Matcher) => void): TextFilter {
  return new TextFilter("Filter files", "file", (text) => {
    const query = text.trim();
    apply(query ? pathMatcher(query) : undefined);
  });
}

/** Hides the files whose path and resource do not match, and the groups and classes left empty. */
export class ChangedFileFilter {
  readonly box = fileFilter((matches) => this.apply(matches));
  readonly status = el("span", { class: "match-count", role: "status" });
  private readonly opener = new Opener();

  constructor(
    private readonly root: Element,
    private readonly files: Map<Element, ChangedFile>,
  ) {
    this.status.textContent = plural(files.size, "file");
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

    const total = plural(this.files.size, "file");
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
