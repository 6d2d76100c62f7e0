// One file of the source viewer: its heading and its numbered lines.

import { el } from "../lib/dom";
import { plural } from "../lib/numbers";
import { Highlighter } from "./highlight";
import { languageOf } from "./languages";
import { notice } from "./messages";
import { lineNumber, Rows, remark } from "./rows";

/** An entry of a version's index, as the Go package internal/compare/chunk writes it. */
export interface Listing {
  path: string;
  size: number;
  lines?: number;
  where?: string;
  omitted?: "binary" | "map";
}

/** Wrapping a line of megabytes would freeze the page. */
const MAX_LINE = 100_000;

export function fileHeading(file: Listing): HTMLElement {
  const facts =
    file.omitted === "binary"
      ? [formatSize(file.size), "Binary"]
      : [plural(file.lines ?? 0, "line"), formatSize(file.size), languageOf(file.path).name];
  return el(
    "div",
    { class: "source-head" },
    el("h2", {}, file.path),
    el("span", { class: "source-facts" }, facts.join(" · ")),
  );
}

function formatSize(bytes: number): string {
  if (bytes < 1000) return plural(bytes, "byte");
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Says why a file has no lines to show, if so. */
export function whyNoLines(file: Listing): HTMLElement | undefined {
  if (file.omitted === "map") return notice("Source maps are not shown.");
  if (file.omitted === "binary") return notice("Binary files are not shown.");
  return file.size === 0 ? notice("This file is empty.") : undefined;
}

export function fileLines(version: string, file: Listing, text: string): Rows {
  const whole = text.split(/\r?\n/);
  const shown = whole.map((line) => line.slice(0, MAX_LINE));
  const highlighter = new Highlighter(languageOf(file.path), shown);
  const length = file.lines ?? 0;
  return new Rows(length, length, (index) => {
    const code = highlighter.draw(index);
    const hidden = (whole[index]?.length ?? 0) - MAX_LINE;
    if (hidden > 0) code.append(remark(`${plural(hidden, "more character")} not shown`));
    return el("div", { class: "line" }, lineNumber(`${version}/${file.path}`, `L${index + 1}`, "Line"), code);
  });
}
