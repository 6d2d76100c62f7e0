// A long list of numbered rows, drawn a part at a time as it nears the screen.

import { el } from "../lib/dom";
import { type LineName, linkTo } from "./links";

/** rows.css gives a part that is not drawn yet the height of this many rows. */
const PART_ROWS = 200;
/** A list of no more parts than this is drawn at once, so that the browser's own search sees all of it. */
const FEW_PARTS = 5;

export class Rows {
  readonly element = el("div", { class: "rows" });
  private readonly parts: Element[] = [];
  private readonly observer = new IntersectionObserver(
    (entries) => {
      for (const entry of entries) if (entry.isIntersecting) this.drawPart(this.parts.indexOf(entry.target));
    },
    { rootMargin: "1500px" },
  );

  /** `lastNumber` is the highest line number, which decides the width of the gutter. */
  constructor(
    private readonly length: number,
    lastNumber: number,
    private readonly drawRow: (index: number) => HTMLElement,
  ) {
    this.element.dataset.digits = `${lastNumber}`.length.toString();
    for (let row = 0; row < length; row += PART_ROWS) {
      const part = el("div", { class: "part" });
      this.element.append(part);
      this.parts.push(part);
      this.observer.observe(part);
    }
    const atOnce = this.parts.length <= FEW_PARTS ? this.parts.length : 1;
    for (let part = 0; part < atOnce; part++) this.drawPart(part);

    // The line numbers are one stop for Tab, and the arrow keys move among them.
    this.element.querySelector("a.number")?.removeAttribute("tabindex");
    this.element.addEventListener("keydown", (event) => this.moveFocus(event));
  }

  /** Draws a row and its surroundings, so that nothing shifts once it is scrolled to. */
  reveal(index: number): Element | undefined {
    const part = Math.floor(index / PART_ROWS);
    for (const near of [part - 1, part, part + 1]) this.drawPart(near);
    return this.parts[part]?.children[index % PART_ROWS];
  }

  private drawPart(index: number): void {
    const part = this.parts[index];
    if (!part || part.hasChildNodes()) return;
    this.observer.unobserve(part);
    const end = Math.min((index + 1) * PART_ROWS, this.length);
    for (let row = index * PART_ROWS; row < end; row++) part.append(this.drawRow(row));
  }

  private moveFocus(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    const links = [...this.element.querySelectorAll<HTMLElement>("a.number")];
    const next = links[links.indexOf(event.target as HTMLElement) + (event.key === "ArrowDown" ? 1 : -1)];
    if (!next) return;
    event.preventDefault();
    next.focus();
  }
}

/** Returns a line's number as a link to it. `what` is "Line", "Old line" or "New line". */
export function lineNumber(path: string, line: LineName, what: string): HTMLElement {
  const number = line.slice(1);
  const attributes = {
    class: "number",
    href: linkTo(path, line),
    tabindex: -1,
    "aria-label": `${what} ${number}`,
  };
  return el("a", attributes, number);
}

/** Returns a remark to put at the end of a line, such as that it was cut. */
export function remark(text: string): HTMLElement {
  return el("span", { class: "remark" }, text);
}
