// Draws one file's diff, unified or side by side.

import { el } from "../lib/dom";
import { markChangedWords } from "./changed-words";
import type { Header, Line } from "./hunks";
import type { LineName } from "./links";
import { lineNumber, Rows, remark } from "./rows";

export type View = "unified" | "split";

/** What a row shows of each side. In the unified view, both are the same line or one is absent. */
interface Row {
  header?: Header;
  old?: Line;
  new?: Line;
}

const SIGNS = { context: "", removed: "−", added: "+" };

export class Diff {
  readonly element: HTMLElement;
  private readonly layout: Row[];
  private readonly rows: Rows;

  constructor(
    private readonly path: string,
    lines: (Header | Line)[],
    readonly view: View,
  ) {
    this.layout = layOut(lines, view);
    const lastNumber = this.layout.reduce((n, row) => Math.max(n, row.old?.old ?? 0, row.new?.new ?? 0), 0);
    this.rows = new Rows(this.layout.length, lastNumber, (index) => this.drawRow(this.layout[index] ?? {}));
    this.element = this.rows.element;
    this.element.classList.add(view);
  }

  /** Draws and returns the line, or else the nearest that the diff shows of the same side. */
  reveal(name: LineName): { element?: Element; isExact: boolean } {
    const side = name[0] === "L" ? "old" : "new";
    const wanted = Number(name.slice(1));
    let nearest = { index: -1, distance: Number.POSITIVE_INFINITY };
    for (const [index, row] of this.layout.entries()) {
      const number = row[side]?.[side];
      if (number === undefined) continue;
      const distance = Math.abs(number - wanted);
      if (distance < nearest.distance) nearest = { index, distance };
    }
    const row = this.rows.reveal(nearest.index);
    const element = this.view === "split" ? row?.children[side === "old" ? 0 : 1] : row;
    return { element, isExact: nearest.distance === 0 };
  }

  private drawRow(row: Row): HTMLElement {
    if (row.header) return el("div", { class: "hunk" }, row.header.text);
    const old = row.old ? lineNumber(this.path, `L${row.old.old ?? 0}`, "Old line") : el("span");
    const now = row.new ? lineNumber(this.path, `R${row.new.new ?? 0}`, "New line") : el("span");
    if (this.view === "unified") return drawLine(row.new ?? row.old, old, now);
    return el("div", { class: "pair" }, drawLine(row.old, old), drawLine(row.new, now));
  }
}

function layOut(lines: (Header | Line)[], view: View): Row[] {
  return lines.flatMap((line): Row | Row[] => {
    if (line.kind === "hunk") return { header: line };
    if (!line.edit) return { old: line, new: line };
    if (view === "unified") return line.kind === "added" ? { new: line } : { old: line };
    const { removed, added } = line.edit;
    // Side by side, the first line of an edit brings all of its rows.
    if (line !== (removed[0] ?? added[0])) return [];
    const length = Math.max(removed.length, added.length);
    return Array.from({ length }, (_, i) => ({ old: removed[i], new: added[i] }));
  });
}

function drawLine(line: Line | undefined, ...numbers: HTMLElement[]): HTMLElement {
  if (!line) return el("div", { class: "line absent" });
  if (line.edit && !line.edit.marked) {
    markChangedWords(line.edit.removed, line.edit.added);
    line.edit.marked = true;
  }
  const code = line.highlighter.draw(line.index, line.marks);
  code.append(...(line.remarks ?? []).map(remark));
  return el(
    "div",
    { class: `line ${line.kind}` },
    ...numbers,
    el("span", { class: "sign" }, SIGNS[line.kind]),
    code,
  );
}
