// Reads unified hunks into lines that can be drawn in any order.

import type { Markable } from "./changed-words";
import { Highlighter } from "./highlight";
import type { Language } from "./languages";

export interface Header {
  kind: "hunk";
  text: string;
}

export interface Line extends Markable {
  kind: "context" | "removed" | "added";
  /** The line's number on each side that has it. */
  old?: number;
  new?: number;
  /** Colours its side of the hunk, in which this is line `index`. */
  highlighter: Highlighter;
  index: number;
  edit?: Edit;
  remarks?: string[];
}

/** Removed lines and the added lines that directly follow them. */
interface Edit {
  removed: Line[];
  added: Line[];
  /** Whether its changed words have been found, which waits until it is drawn. */
  marked?: boolean;
}

export function parseHunks(text: string, language: Language): (Header | Line)[] {
  return text
    .slice(0, -1)
    .split(/\n(?=@@ )/)
    .flatMap((hunk) => parseHunk(hunk.split("\n"), language));
}

function parseHunk([header = "", ...body]: string[], language: Language): (Header | Line)[] {
  // @@ -12,7 +12,9 @@
  const [, oldStart = 0, newStart = 0] = /^@@ -(\d+)\S* \+(\d+)/.exec(header)?.map(Number) ?? [];
  // Each side is coloured by itself, as a comment may open on one of them only.
  const before = new Highlighter(language, [], oldStart > 1);
  const after = new Highlighter(language, [], newStart > 1);
  const lines: Line[] = [];
  for (const raw of body) {
    const last = lines.at(-1);
    // "\ No newline at end of file" is about the line before it.
    if (raw[0] === "\\") {
      if (last) last.remarks = [...(last.remarks ?? []), raw.slice(2)];
      continue;
    }
    const kind = kindOf(raw);
    // A carriage return is shown where it may be the very thing that changed.
    const text = raw.slice(1).replace(/\r$/, kind === "context" ? "" : "␍");
    const highlighter = kind === "removed" ? before : after;
    const line: Line = { kind, text, highlighter, index: highlighter.lines.length };
    if (kind !== "added") {
      line.old = oldStart + before.lines.length;
      before.lines.push(text);
    }
    if (kind !== "removed") {
      line.new = newStart + after.lines.length;
      after.lines.push(text);
    }
    if (kind !== "context") {
      line.edit = last?.edit ?? { removed: [], added: [] };
      line.edit[kind].push(line);
    }
    lines.push(line);
  }
  return [{ kind: "hunk", text: header }, ...lines];
}

function kindOf(raw: string): Line["kind"] {
  if (raw.startsWith("+")) return "added";
  return raw.startsWith("-") ? "removed" : "context";
}
