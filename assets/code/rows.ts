// A long list of numbered rows. What is near the screen is drawn first, and the rest in the
// background, because the browser's find in page sees only what is drawn.

import { el, pause } from "../lib/dom";
import { formatNumber } from "../lib/numbers";
import { type LineName, linkTo } from "./links";

/** rows.css gives a part that is not laid out yet the height of this many rows. */
const PART_ROWS = 200;
/** A list of no more parts than this is drawn at once. */
const FEW_PARTS = 5;
/** Rows past these would take too much memory, and are drawn only when they are scrolled to. */
const MAX_BACKGROUND_ROWS = 200_000;
/** How long drawing in the background may keep the page from answering, in milliseconds. */
const MAX_BUSY = 25;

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
    this.element.dataset.digits = `${String(lastNumber).length}`;
    if (length > MAX_BACKGROUND_ROWS) {
      const seen = formatNumber(MAX_BACKGROUND_ROWS);
      const text = `Find in page sees the first ${seen} lines, and any others that you have scrolled to.`;
      this.element.append(el("div", { class: "hunk" }, text));
    }
    for (let row = 0; row < length; row += PART_ROWS) {
      const part = el("div", { class: "part distant" });
      this.element.append(part);
      this.parts.push(part);
      this.observer.observe(part);
    }
    const atOnce = this.parts.length <= FEW_PARTS ? this.parts.length : 1;
    for (let part = 0; part < atOnce; part++) this.layOutPart(part);
    if (atOnce < this.parts.length) void this.drawInBackground();

    // The line numbers are one stop for Tab, and the arrow keys move among them.
    this.element.querySelector("a.number")?.removeAttribute("tabindex");
    this.element.addEventListener("keydown", (event) => this.moveFocus(event));
  }

  /** Draws a row and its surroundings, so that nothing shifts once it is scrolled to. */
  reveal(index: number): Element | undefined {
    const part = Math.floor(index / PART_ROWS);
    for (const near of [part - 1, part, part + 1]) this.layOutPart(near);
    return this.parts[part]?.children[index % PART_ROWS];
  }

  /** Draws a part and gives it its true height, which a distant one gets only near the screen. */
  private layOutPart(index: number): void {
    this.drawPart(index);
    this.parts[index]?.classList.remove("distant");
  }

  private drawPart(index: number): void {
    const part = this.parts[index];
    if (!part || part.hasChildNodes()) return;
    this.observer.unobserve(part);
    const end = Math.min((index + 1) * PART_ROWS, this.length);
    for (let row = index * PART_ROWS; row < end; row++) part.append(this.drawRow(row));
  }

  /** Stops early if the rows leave the page. */
  private async drawInBackground(): Promise<void> {
    const end = Math.min(this.parts.length, MAX_BACKGROUND_ROWS / PART_ROWS);
    this.element.ariaBusy = "true";
    let nextPause = 0;
    for (let part = 0; part < end; part++) {
      if (performance.now() >= nextPause) {
        await pause();
        if (!this.element.isConnected) return;
        nextPause = performance.now() + MAX_BUSY;
      }
      this.drawPart(part);
    }
    this.element.ariaBusy = null;
  }

  private moveFocus(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    const links = [...this.element.querySelectorAll<HTMLElement>("a.number")];
    const step = event.key === "ArrowDown" ? 1 : -1;
    const next = links[links.indexOf(event.target as HTMLElement) + step];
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
