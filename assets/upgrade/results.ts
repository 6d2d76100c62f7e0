// Draws changes with the markup of a release page.

import { siteRoot } from "../lib/address";
import { type Child, el, pause } from "../lib/dom";
import { formatNumber, plural } from "../lib/numbers";
import { at, countBySeverity, type Line, type Package, type Row, type Subject, severities } from "./data";
import { type Block, commonLine, extent, type Fold, label, oneRelease, type Section } from "./outline";
import { bringToTop, unfold } from "./place";
import { listCounts } from "./verdict";

/** How many entries are drawn before the browser may paint. */
const ENTRIES_PER_PAINT = 400;

/** By the styles of internal/rules/phrase.go. */
const STYLE_TAGS = ["span", "code", "var", "b", "small"] as const;

const HEADINGS = ["h2", "h3", "h4"] as const;

/** Names a change in the same way for every range and every build: "shop.Widget:size:input:retyped". */
function anchorOf({ subject, path, line }: Row): string {
  return [subject.name, path, line.side, line.rule].filter(Boolean).join(":").replaceAll(" ", "_");
}

export class Results {
  readonly element: HTMLElement;
  /** The entry that shows each change, by anchor. */
  private entries = new Map<string, HTMLElement>();
  private linkTo = (_entry: string) => "";

  constructor(
    private readonly pkg: Package,
    private readonly idPrefix: string,
  ) {
    this.element = el("div", { id: `${idPrefix}upgrade-results` });
  }

  clear(): void {
    this.entries = new Map();
    this.element.replaceChildren();
    this.element.removeAttribute("aria-busy");
  }

  /** Draws the sections a part at a time, until they are done or cleared. */
  async show(sections: Section[], linkTo: (entry: string) => string): Promise<void> {
    const { entries } = this;
    this.linkTo = linkTo;
    this.element.setAttribute("aria-busy", "true");
    let drawn = 0;
    for (const _ of this.draw(sections)) {
      drawn++;
      if (drawn % ENTRIES_PER_PAINT === 0) await pause();
      const wasCleared = this.entries !== entries;
      if (wasCleared) return;
    }
    this.element.setAttribute("aria-busy", "false");
  }

  /** Marks an entry, opens its list and scrolls to it. A section's name scrolls to the section. */
  point(anchor: string): void {
    const entry = this.entries.get(anchor);
    entry?.classList.add("target");
    unfold(entry ?? null);
    bringToTop(entry ?? document.getElementById(anchor));
  }

  /** Yields after each entry. */
  private *draw(sections: Section[]): Generator<void> {
    const level = this.idPrefix ? 1 : 0; // below the package's name
    for (const { severity, title, count, blocks } of sections) {
      const total = el("span", { class: "count" }, formatNumber(count));
      const heading = el(at(HEADINGS, level), {}, `${title} `, total);
      const id = this.idPrefix + at(severities, severity);
      const section = el("section", { class: "changes", id }, heading);
      this.element.append(section);
      for (const block of blocks) {
        const subheading = el(at(HEADINGS, level + 1), {}, ...this.title(block));
        const list = el("ul", { class: "entries" });
        section.append(el("section", { class: "block" }, subheading, list));
        for (const fold of block.folds) {
          list.append(this.entry(fold, block));
          yield;
        }
      }
    }
  }

  private title({ title, subject, listed, folds }: Block): Child[] {
    if (!subject) return [`${title} `, el("small", {}, formatNumber(listed ?? folds.length))];
    const { kind } = at(folds, 0)[0].line;
    const goesWithoutSaying = kind === "resource" || kind === "package";
    return [this.subjectLink(subject), " ", !goesWithoutSaying && el("small", {}, kind)];
  }

  private entry(fold: Fold, block: Block): HTMLElement {
    const [row] = fold;
    const line = commonLine(fold);
    const anchor = anchorOf(row);
    const body = el(
      "div",
      {},
      !block.subject && fold.length === 1 && el("b", {}, this.subjectLink(row.subject), " "),
      ...this.headline(label(fold), line),
      oneRelease(fold) && this.releaseLink(row),
      el("a", { class: "at", href: this.linkTo(anchor), "aria-label": "Link" }, "#"),
      line.notice && el("p", { class: "notice" }, ...withCodeSpans(line.notice)),
      this.details(fold, block),
    );
    const item = this.item(line, body);
    // The members of a union can differ in several ways at one path. The first keeps the anchor.
    if (!this.entries.has(anchor)) item.id = this.idPrefix + anchor;
    for (const other of fold.map(anchorOf)) {
      if (!this.entries.has(other)) this.entries.set(other, item);
    }
    return item;
  }

  private details(fold: Fold, block: Block): Child {
    const { inside, alsoAt } = fold[0].line;
    if (fold.length > 1) {
      const common = commonLine(fold);
      return folded(extent(fold).replace(/[()]/g, ""), "places", () =>
        fold.map((row) => this.place(row, common, block)),
      );
    }
    if (inside.length > 0) {
      const items = () =>
        inside.map(({ path, line }) => this.item(line, el("div", {}, ...this.headline(path, line))));
      return folded(`How it differs: ${listCounts(countBySeverity(inside))}`, "entries", items);
    }
    const paths = () => alsoAt.map((path) => el("li", {}, el("code", {}, path)));
    return alsoAt.length > 0 && folded(`also at ${plural(alsoAt.length, "other path")}`, "places", paths);
  }

  private item(line: Line, body: HTMLElement): HTMLElement {
    const severity = at(severities, line.severity);
    const rule = `${siteRoot()}change-rules.html#${line.rule}`;
    return el("li", { class: severity }, el("a", { class: "sev", href: rule }, severity), body);
  }

  private headline(path: string, line: Line): Child[] {
    const successor = line.successor === undefined ? undefined : at(this.pkg.subjects, line.successor);
    const parts = line.parts.map(([style, text]) => {
      const tag = STYLE_TAGS[style] ?? "span";
      return el(tag, {}, tag === "b" && successor ? this.subjectLink(successor) : text);
    });
    return [path && el("code", {}, path), ...parts].flatMap((part) => [part, " "]);
  }

  private place(row: Row, common: Line, block: Block): HTMLElement {
    const subject = !block.subject && this.subjectLink(row.subject);
    // What the fold's own line leaves unsaid is said at each place.
    const differs = row.line.detail !== common.detail;
    const words = differs ? this.headline(row.path, row.line) : [row.path && el("code", {}, row.path), " "];
    return el("li", {}, subject, " ", ...words, this.releaseLink(row));
  }

  private subjectLink({ name, page }: Subject): Child {
    return page ? el("a", { href: `${this.pkg.folder}${page}.html` }, name) : name;
  }

  private releaseLink({ release }: Row): HTMLElement {
    return el("a", { class: "proof", href: `${this.pkg.folder}${release.page}.html` }, release.version);
  }
}

/** Sets what stands between backticks as code. */
function withCodeSpans(text: string): Child[] {
  // Split at a group, the text alternates between the outside and the inside.
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 === 1 ? el("code", {}, part) : part));
}

/** Returns a folded list whose items are made when it is first opened. */
function folded(title: string, listClass: string, items: () => HTMLElement[]): HTMLElement {
  const list = el("ul", { class: listClass });
  const summary = el("summary", {}, title);
  const details = el("details", {}, summary, list);
  const fill = () => {
    if (list.hasChildNodes()) return;
    for (const item of items()) list.append(item);
  };
  // "toggle" comes too late for a script that opens the list and measures it, so a click fills it too.
  summary.addEventListener("click", fill);
  details.addEventListener("toggle", fill);
  return details;
}
