// Draws the net changes with the markup of a release page.

import { type Child, el } from "../lib/dom";
import { at, type Data, type Line, type Row, type Subject, severities, styleTags } from "./data";
import {
  type Block,
  commonLine,
  counts,
  extent,
  type Fold,
  label,
  oneRelease,
  type Section,
} from "./outline";

/** How many entries are drawn before the browser may paint. */
const entriesPerTurn = 400;

export class Results {
  readonly element = el("div", { id: "upgrade-results" });
  private timer = 0;

  constructor(
    private readonly data: Data,
    private readonly rulesPage: string,
  ) {}

  /** Shows the sections, the first of them at once and the rest a part at a time. */
  show(sections: Section[]): void {
    clearTimeout(this.timer);
    this.element.replaceChildren();
    const steps = this.draw(sections);
    const turn = () => {
      let done = false;
      for (let i = 0; i < entriesPerTurn && !done; i++) done = steps.next().done === true;
      this.element.setAttribute("aria-busy", `${!done}`);
      if (!done) this.timer = setTimeout(turn);
    };
    turn();
  }

  private *draw(sections: Section[]): Generator<void> {
    for (const { severity, title, count, blocks } of sections) {
      const heading = el("h2", {}, `${title} `, el("span", { class: "count" }, count.toLocaleString("en")));
      const section = el("section", { class: "changes", id: severities[severity] }, heading);
      this.element.append(section);
      for (const block of blocks) {
        const list = el("ul", { class: "entries" });
        section.append(el("section", { class: "block" }, blockHeading(block), list));
        for (const fold of block.folds) yield list.append(this.entry(fold, block));
      }
    }
  }

  private entry(fold: Fold, block: Block): HTMLElement {
    const [row] = fold;
    const line = commonLine(this.data, fold);
    const named = !block.subject && fold.length === 1 && el("b", {}, subjectLink(row.subject), " ");
    const body = el("div", {}, named, ...headline(label(fold), line), oneRelease(fold) && releaseLink(row));
    if (line.notice) body.append(el("p", { class: "notice" }, line.notice));
    const alsoAt = this.data.alsoAt[row.id];
    if (fold.length > 1) {
      body.append(folded(extent(fold), "places", () => fold.map((other) => place(other, block))));
    } else if (row.inside.length > 0) {
      const items = () =>
        row.inside.map(({ path, line }) => this.item(line, el("div", {}, ...headline(path, line))));
      body.append(folded(`How it differs: ${counts(row.inside)}`, "entries", items));
    } else if (alsoAt) {
      const items = () => alsoAt.map((path) => el("li", {}, el("code", {}, at(this.data.paths, path))));
      body.append(folded("also at other paths", "places", items));
    }
    return this.item(line, body);
  }

  private item(line: Line, body: HTMLElement): HTMLElement {
    const severity = severities[line.severity];
    const badge = el("a", { class: "sev", href: `${this.rulesPage}#${line.rule}` }, severity);
    return el("li", { class: severity }, badge, body);
  }
}

function subjectLink({ name, page }: Pick<Subject, "name" | "page">): Child {
  return page ? el("a", { href: `${page}.html` }, name) : name;
}

function releaseLink({ release }: Row): HTMLElement {
  return el("a", { class: "proof", href: `${release.page}.html` }, release.version);
}

function blockHeading({ title, subject, folds }: Block): HTMLElement {
  if (!subject) return el("h3", {}, `${title} `, el("small", {}, folds.length.toLocaleString("en")));
  const plain = subject.kind === "resource" || subject.kind === "package";
  return el("h3", {}, subjectLink(subject), " ", !plain && el("small", {}, subject.kind));
}

function headline(path: string, line: Line): Child[] {
  const parts = line.parts.map(([style, text]) => {
    const tag = styleTags[style] ?? "span";
    return el(tag, {}, tag === "b" ? subjectLink({ name: text, page: line.successor }) : text);
  });
  return [path && el("code", {}, path), ...parts].flatMap((part) => [part, " "]);
}

function place(row: Row, block: Block): HTMLElement {
  return el(
    "li",
    {},
    !block.subject && subjectLink(row.subject),
    " ",
    el("code", {}, row.path),
    " ",
    releaseLink(row),
  );
}

/** Returns a folded list whose items are made when it is first opened. */
function folded(summary: string, listClass: string, items: () => HTMLElement[]): HTMLElement {
  const list = el("ul", { class: listClass });
  const details = el("details", {}, el("summary", {}, summary), list);
  details.addEventListener(
    "toggle",
    () => {
      for (const item of items()) list.append(item);
    },
    { once: true },
  );
  return details;
}
