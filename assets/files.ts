// The page of changed files: opens diffs on demand and follows links to a file or a line.

import { ChangedFile, type Settings } from "./code/changed-file";
import type { View } from "./code/diff";
import { ChangedFileFilter } from "./code/file-filter";
import { clearTarget, type LineName, lineBeingRead, showTarget, splitLine } from "./code/links";
import { rememberedView, viewSwitch } from "./code/view-switch";
import { decodePath, fragment, onLinkFollowed } from "./lib/address";
import { all, el } from "./lib/dom";

class ChangedFiles {
  private readonly settings: Settings;
  private readonly byRow = new Map<Element, ChangedFile>();
  private readonly byPath = new Map<string, ChangedFile>();
  private readonly filter: ChangedFileFilter;
  /** Says that a link names a file which is not here. */
  private readonly unlisted = el("p", { class: "caution", role: "status", hidden: true });
  /** Resolves once the diffs that start open are drawn. */
  private readonly opening: Promise<unknown>;

  constructor(root: HTMLElement) {
    this.settings = { chunks: root.dataset.chunks ?? "", view: rememberedView() };
    for (const row of all(".file-list > li", root)) {
      const file = new ChangedFile(row, this.settings);
      this.byRow.set(row, file);
      this.byPath.set(file.path, file);
    }

    this.filter = new ChangedFileFilter(root, this.byRow);
    const views = viewSwitch(this.settings.view, (view) => this.changeView(view));
    root.querySelector("#file-tools")?.append(this.filter.box.input, views, this.filter.status);
    root.prepend(this.unlisted);

    this.addControlsNearScreen(root);
    root.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element) || target.closest("a, .code-notice, .diff")) return;
      const row = target.closest("li[data-chunk]");
      if (row) this.byRow.get(row)?.toggle();
    });
    this.opening = Promise.all(all("li[data-open]", root).map((row) => this.byRow.get(row)?.open()));
  }

  followLinks(): void {
    onLinkFollowed(() => {
      if (this.find(fragment()).file?.row.hidden) this.filter.box.clear();
      void this.showLinked();
    });
    void this.showLinked();
  }

  private find(link: string): { file?: ChangedFile; line?: LineName } {
    const [path, line] = splitLine(link, (whole) => this.byPath.has(whole));
    return { file: this.byPath.get(path), line };
  }

  private async showLinked(): Promise<void> {
    const link = fragment();
    const { file, line } = this.find(link);
    clearTarget();
    this.unlisted.hidden = file !== undefined || link === "" || document.getElementById(link) !== null;
    this.unlisted.textContent = `This page lists no changed file ${link}.`;
    if (!file || file.row.hidden) return;
    file.row.closest("details")?.setAttribute("open", "");
    // A diff that opened above this one afterwards would push it off the screen.
    await Promise.all([file.open(), this.opening]);
    if (link !== fragment()) return;
    const element = line && file.reveal(line);
    showTarget(element ?? file.row, element ? "center" : "start");
  }

  /** The diffs change in height, so the page is scrolled to keep the reader's line where it is. */
  private changeView(view: View): void {
    const place = lineBeingRead();
    this.settings.view = view;
    for (const file of this.byRow.values()) file.draw();
    this.lineAt(fragment())?.classList.add("target");
    if (!place) return;
    const line = this.lineAt(decodePath(place.hash.slice(1)));
    if (line) scrollBy({ top: line.getBoundingClientRect().top - place.top, behavior: "instant" });
  }

  private lineAt(link: string): Element | undefined {
    const { file, line } = this.find(link);
    return line && file?.reveal(line);
  }

  /** Watches the groups, and the rows only of those that come near, as a page may have 17,000 rows. */
  private addControlsNearScreen(root: Element): void {
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          if (!isIntersecting) continue;
          observer.unobserve(target);
          const file = this.byRow.get(target);
          if (file) file.addControls();
          else for (const row of all("li", target)) observer.observe(row);
        }
      },
      { rootMargin: "1500px" },
    );
    for (const group of root.querySelectorAll(".file-group")) observer.observe(group);
  }
}

const root = document.getElementById("files");
if (root?.querySelector(".file-list")) new ChangedFiles(root).followLinks();
