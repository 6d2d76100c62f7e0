import { el } from "../lib/dom";
import type { Block, Kind, Language } from "./languages";

/** The characters of a line from `start` up to `end`. */
export interface Stretch {
  start: number;
  end: number;
}

interface Token extends Stretch {
  kind: Kind;
}

/** Longer lines are minified code, where colour costs much and helps little. */
const MAX_COLOURED = 5000;

/** Colours consecutive lines, reading only as far as it is asked to. */
export class Highlighter {
  /** For each line read so far and the next, the block that it starts in. */
  private readonly blocks: (Block | undefined)[] = [];

  /** `lines` may still grow until the first is drawn. An excerpt does not start at the top of its file. */
  constructor(
    private readonly language: Language,
    readonly lines: string[],
    private readonly excerpt = false,
  ) {}

  /** Returns line `index` as coloured text, with each of `marks` in a mark element. */
  draw(index: number, marks: Stretch[] = []): HTMLElement {
    const { blocks, language, lines } = this;
    if (blocks.length === 0) blocks.push(this.excerpt ? language.startsIn?.(lines) : undefined);
    while (blocks.length <= index) {
      const previous = blocks.length - 1;
      blocks.push(scan(language, lines[previous] ?? "", blocks[previous]).stillOpen);
    }
    const text = lines[index] ?? "";
    const { tokens } = scan(language, text, blocks[index]);

    const code = el("code", { class: "text" });
    let at = 0;
    for (const { start, end } of marks) {
      paint(code, text, tokens, at, start);
      const mark = el("mark");
      paint(mark, text, tokens, start, end);
      code.append(mark);
      at = end;
    }
    paint(code, text, tokens, at, text.length);
    return code;
  }
}

/** Reads a line that starts inside the block `open`, such as a comment, or inside none. */
function scan(language: Language, line: string, open?: Block): { tokens: Token[]; stillOpen?: Block } {
  const { pattern, rules } = language;
  const tokens: Token[] = [];
  if (!pattern || line.length > MAX_COLOURED) return { tokens, stillOpen: open };
  let rule: Kind | Block | undefined = open;
  let start = 0;
  let end = 0;
  for (;;) {
    if (typeof rule === "string") {
      tokens.push({ kind: rule, start, end });
    } else if (rule) {
      rule.close.lastIndex = end;
      const closed = rule.close.test(line);
      end = closed ? rule.close.lastIndex : line.length;
      tokens.push({ kind: rule.kind, start, end });
      if (!closed) return { tokens, stillOpen: rule };
    }
    pattern.lastIndex = end;
    const match = pattern.exec(line);
    if (!match) return { tokens };
    // Each rule is one group of the pattern, and only the group that matched holds the text.
    const group = match.indexOf(match[0], 1);
    rule = rules[group - 1];
    start = match.index;
    end = pattern.lastIndex;
  }
}

/** Appends the text between `from` and `to` to the parent, in the colours of its tokens. */
function paint(parent: Element, text: string, tokens: Token[], from: number, to: number): void {
  let at = from;
  for (const token of tokens) {
    const start = Math.max(token.start, from);
    const end = Math.min(token.end, to);
    if (start >= end) continue;
    if (at < start) parent.append(text.slice(at, start));
    parent.append(el("span", { class: `syntax-${token.kind}` }, text.slice(start, end)));
    at = end;
  }
  if (at < to) parent.append(text.slice(at, to));
}
