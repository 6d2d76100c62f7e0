import { decodePath } from "../lib/address";
import { loadText } from "../lib/chunk";
import { el } from "../lib/dom";
import { Diff, type View } from "./diff";
import { type Header, type Line, parseHunks } from "./hunks";
import { languageOf } from "./languages";
import { type LineName, linkTo } from "./links";
import { failure, notice } from "./messages";

/** What all the files of a page share. */
export interface Settings {
  chunks: string;
  view: View;
}

/** One row of the list of changed files. A page may have 17,000, so it builds nothing until asked. */
export class ChangedFile {
  readonly path: string;
  private button?: HTMLElement;
  /** Present while the diff is open. */
  private body?: HTMLElement;
  private loading?: Promise<void>;
  private lines?: (Header | Line)[];
  private diff?: Diff;

  constructor(
    readonly row: HTMLElement,
    private readonly settings: Settings,
  ) {
    const encoded = row.getAttribute("data-path");
    this.path = encoded ? decodePath(encoded) : (row.querySelector("code")?.textContent ?? "");
  }

  /** Adds the link to the file and, if it has a diff, makes its name a button. */
  addControls(): void {
    if (this.row.classList.contains("enhanced")) return;
    this.row.classList.add("enhanced");
    if (this.row.dataset.chunk) {
      const name = this.row.querySelector("code");
      this.button = el("button", { type: "button", class: "file-toggle", "aria-expanded": "false" }, name);
      this.row.prepend(this.button);
    }
    const link = el(
      "a",
      { class: "file-link", href: linkTo(this.path), "aria-label": `Link to ${this.path}` },
      "#",
    );
    this.row.append(el("div", { class: "file-head" }, ...this.row.childNodes, link));
  }

  toggle(): void {
    if (this.body) this.close();
    else void this.open();
  }

  /** Resolves once the diff, or the reason why there is none, is on the page. */
  async open(): Promise<void> {
    this.addControls();
    if (this.button && !this.body) {
      this.button.ariaExpanded = "true";
      this.body = el("div", { class: "diff" });
      this.row.append(this.body);
      this.loading = this.load();
    }
    await this.loading;
  }

  /** Draws an open diff in the current view. */
  draw(): void {
    if (!this.body || !this.lines || this.diff?.view === this.settings.view) return;
    this.diff = new Diff(this.path, this.lines, this.settings.view);
    this.body.replaceChildren(this.diff.element);
  }

  /** Returns the line of an open diff. If that is only the nearest, the file's heading says so. */
  reveal(line: LineName): Element | undefined {
    if (!this.diff) return undefined;
    const { element, isExact } = this.diff.reveal(line);
    const side = line[0] === "L" ? "Old" : "New";
    const lacking = `${side} line ${line.slice(1)} is not part of this diff.`;
    this.say(isExact ? undefined : `${lacking}${element ? " The nearest one is marked." : ""}`);
    return element;
  }

  private say(text?: string): void {
    const heading = this.row.querySelector(".file-head");
    heading?.querySelector(".code-notice")?.remove();
    if (text) heading?.append(notice(text));
  }

  private async load(): Promise<void> {
    this.body?.replaceChildren(notice("Loading…"));
    try {
      const text = await loadText(this.settings.chunks, this.row.dataset.chunk ?? "", this.path);
      this.lines ??= parseHunks(text, languageOf(this.path));
      this.draw();
    } catch (error) {
      this.body?.replaceChildren(failure(error, () => this.load()));
    }
  }

  private close(): void {
    this.body?.remove();
    this.say(undefined);
    this.body = undefined;
    this.diff = undefined;
    this.lines = undefined;
    this.button?.setAttribute("aria-expanded", "false");
    // The heading sticks to the top of the screen, so the row itself may be far above.
    this.row.scrollIntoView({ block: "nearest" });
  }
}
