// The source viewer. The fragment decides what it shows: "#3.15.2/containerinfra/cluster.js:L12".

import { FileTree } from "./code/file-tree";
import { clearTarget, type LineName, linkTo, showTarget, splitLine } from "./code/links";
import { failure, notice } from "./code/messages";
import type { Rows } from "./code/rows";
import { fileHeading, fileLines, type Listing, whyNoLines } from "./code/source-file";
import { fragment, onLinkFollowed } from "./lib/address";
import { loadText } from "./lib/chunk";
import { el } from "./lib/dom";
import { plural } from "./lib/numbers";

type Index = Map<string, Listing>;

class SourceViewer {
  private readonly chunks: string;
  private readonly tree = new FileTree();
  private readonly pane = el("div", { class: "source-pane" });
  private readonly indexes = new Map<string, Index>();
  /** The file whose lines are in the pane, kept while only the line in the link changes. */
  private shown?: { file: Listing; rows: Rows };
  /** The path that the link asks for, to keep when another version is picked. */
  private path = "";
  /** Counts links followed, so that a slow load never replaces what a later link showed. */
  private visit = 0;

  constructor(
    root: HTMLElement,
    private readonly picker: HTMLSelectElement,
  ) {
    this.chunks = root.dataset.chunks ?? "";
    root.append(el("div", { class: "source-layout" }, this.tree.element, this.pane));
    picker.addEventListener("change", () => {
      location.hash = linkTo(`${picker.value}/${this.path}`);
    });
    onLinkFollowed(() => {
      if (!linksToElement()) void this.followLink();
    });
  }

  async followLink(): Promise<void> {
    this.visit++;
    const visit = this.visit;
    const link = linksToElement() ? "" : fragment();
    try {
      await this.show(link, () => visit !== this.visit);
    } catch (error) {
      if (visit === this.visit) this.fill(failure(error, () => this.followLink()));
    }
  }

  private async show(link: string, outdated: () => boolean): Promise<void> {
    const [name = "", ...rest] = link.split("/");
    const options = [...this.picker.options];
    // By default a site keeps only the latest source, so a link to any other version falls back to that.
    const option = options.find(({ value }) => value === name) ?? options[0];
    if (!option) return this.fill(notice("This site holds no source of this package."));
    option.selected = true;
    const version = option.value;
    const index = this.indexes.get(version) ?? (await this.loadIndex(option));
    if (outdated()) return;

    const [path, line] = splitLine(rest.join("/"), (whole) => index.has(whole));
    const file = path ? index.get(path) : defaultFile(index);
    this.path = path;
    this.tree.show(version, index.keys(), file?.path ?? "");
    const isAsAsked = [version, "latest", ""].includes(name);
    const lacking = isAsAsked ? "" : `This site does not hold the source of version ${name}. `;
    if (!file) return this.fill(notice(`${lacking}Version ${version} has no file ${path}.`));

    if (this.shown?.file !== file) await this.showFile(version, file, outdated);
    if (outdated()) return;
    const moved = line ? `, in which line ${line.slice(1)} may have moved` : "";
    this.caution(isAsAsked ? undefined : `${lacking}This is the latest, ${version}${moved}.`);
    if (this.shown) this.goTo(line);
  }

  private async showFile(version: string, file: Listing, outdated: () => boolean): Promise<void> {
    const reason = whyNoLines(file);
    this.fill(fileHeading(file), reason ?? notice("Loading…"));
    if (reason) return;
    const text = await loadText(this.chunks, file.where ?? "", file.path);
    if (outdated()) return;
    const rows = fileLines(version, file, text);
    this.fill(fileHeading(file), rows.element);
    this.shown = { file, rows };
  }

  /** It goes in the file's heading, which stays on the screen when a link leads far down. */
  private caution(text?: string): void {
    const heading = this.pane.querySelector(".source-head");
    heading?.querySelector(".caution")?.remove();
    if (text) heading?.append(el("p", { class: "caution", role: "status" }, text));
  }

  private async loadIndex(option: HTMLOptionElement): Promise<Index> {
    this.fill(notice("Loading…"));
    const list: Listing[] = JSON.parse(await loadText(this.chunks, option.dataset.index ?? "", "index"));
    const index = new Map(list.map((file) => [file.path, file]));
    this.indexes.set(option.value, index);
    return index;
  }

  private fill(...children: Node[]): void {
    this.shown = undefined;
    this.pane.replaceChildren(...children);
  }

  private goTo(line?: LineName): void {
    clearTarget();
    this.pane.querySelector(".code-notice")?.remove();
    const row = line && this.shown?.rows.reveal(Number(line.slice(1)) - 1);
    if (row) {
      showTarget(row, "center");
      return;
    }
    const length = plural(this.shown?.file.lines ?? 0, "line");
    const lacking = line && notice(`There is no line ${line.slice(1)}: this file has ${length}.`);
    if (lacking) this.shown?.rows.element.before(lacking);
    if (this.pane.getBoundingClientRect().top < 0) this.pane.scrollIntoView();
  }
}

/** A link to a part of the page, such as "skip to content", names no version. */
function linksToElement(): boolean {
  return document.getElementById(fragment()) !== null;
}

function defaultFile(index: Index): Listing | undefined {
  return index.get("README.md") ?? index.get("package.json") ?? index.values().next().value;
}

const root = document.getElementById("source");
const picker = document.querySelector<HTMLSelectElement>("#source-version");
if (root && picker) void new SourceViewer(root, picker).followLink();
