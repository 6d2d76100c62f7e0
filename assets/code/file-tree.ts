// The files of one version, as folders that fill when opened or as the matches of a filter.

import { el } from "../lib/dom";
import type { Matcher } from "../lib/filtering";
import { groupBy } from "../lib/lists";
import { fold } from "../lib/match";
import { formatNumber, plural } from "../lib/numbers";
import { fileFilter } from "./file-filter";
import { linkTo } from "./links";

const MAX_MATCHES = 300;

export class FileTree {
  private readonly list = el("div", { class: "tree" });
  private readonly status = el("p", { class: "match-count", role: "status" });
  private readonly filter = fileFilter((matches) => {
    this.matches = matches;
    this.draw();
  });
  readonly element = el(
    "nav",
    { class: "source-files", "aria-label": "Files" },
    this.filter.input,
    this.status,
    this.list,
  );

  private version = "";
  private paths: string[] = [];
  private current = "";
  private matches?: Matcher;
  /** How to open each folder that is on the page, by its path with a final slash. */
  private readonly openers = new Map<string, () => void>();

  constructor() {
    this.filter.followAddress();
  }

  /** Lists a version's paths, and points out the current one. */
  show(version: string, paths: Iterable<string>, current: string): void {
    this.current = current;
    if (version === this.version) {
      this.pointOutCurrent();
      return;
    }
    this.version = version;
    this.paths = [...paths];
    this.draw();
  }

  private draw(): void {
    const all = plural(this.paths.length, "file");
    this.openers.clear();
    const { matches } = this;
    if (matches) {
      const found = this.paths.filter((path) => matches(fold(path)));
      const items = found.slice(0, MAX_MATCHES).map((path) => this.fileItem(path, path));
      const cut = found.length > MAX_MATCHES ? `; the first ${MAX_MATCHES} are shown` : "";
      this.list.replaceChildren(el("ul", {}, ...items));
      this.status.textContent = `${formatNumber(found.length)} of ${all}${cut}`;
    } else {
      this.list.replaceChildren(this.folderList("", this.paths));
      this.status.textContent = all;
    }
    this.pointOutCurrent();
  }

  /** Lists what is directly in the folder `prefix`, subfolders first. `paths` is all that is below it. */
  private folderList(prefix: string, paths: string[]): HTMLElement {
    // What is in no subfolder goes under "".
    const byFolder = groupBy(paths, (path) => path.slice(0, path.indexOf("/", prefix.length) + 1));
    const files = byFolder.get("") ?? [];
    const list = el("ul");
    for (const [folder, inside] of byFolder) {
      if (folder) list.append(this.folderItem(folder, folder.slice(prefix.length), inside));
    }
    for (const path of files) list.append(this.fileItem(path, path.slice(prefix.length)));
    return list;
  }

  private folderItem(folder: string, name: string, paths: string[]): HTMLElement {
    const details = el("details", {}, el("summary", {}, name));
    const fill = () => {
      if (!details.querySelector("ul")) details.append(this.folderList(folder, paths));
    };
    details.addEventListener("toggle", fill);
    this.openers.set(folder, () => {
      fill(); // at once, as the toggle event comes too late for opening a folder inside this one
      details.open = true;
    });
    return el("li", {}, details);
  }

  private fileItem(path: string, name: string): HTMLElement {
    return el("li", {}, el("a", { href: linkTo(`${this.version}/${path}`) }, name));
  }

  private pointOutCurrent(): void {
    for (const slash of this.current.matchAll(/\//g)) {
      const folder = this.current.slice(0, slash.index + 1);
      this.openers.get(folder)?.();
    }
    this.list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const href = linkTo(`${this.version}/${this.current}`);
    const link = this.list.querySelector(`a[href="${CSS.escape(href)}"]`);
    if (!link) return;
    link.setAttribute("aria-current", "true");
    // Not scrollIntoView, which would move the page as well as the list.
    const top = link.getBoundingClientRect().top - this.list.getBoundingClientRect().top;
    const isInView = top >= 0 && top + link.clientHeight <= this.list.clientHeight;
    if (!isInView) this.list.scrollTop += top - this.list.clientHeight / 2;
  }
}
