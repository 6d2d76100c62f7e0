// Finds the words to mark where some lines replace others.
//
// No library does this, because the site's scripts are bundled from the sources in the program
// alone. Doing it in Go would cost every build the words of diffs that nobody opens.

import type { Stretch } from "./highlight";

export interface Markable {
  text: string;
  marks?: Stretch[];
}

const WORD = /[\p{L}\p{M}\p{N}_$]+/gu;
/** A word, a run of blanks, or any other character. */
const PIECE = new RegExp(`${WORD.source}|[ \\t]+|.`, "gsu");
/** How many added lines are tried as the new form of a removed one. */
const LOOKAHEAD = 12;
/** Lines that share less than this are unrelated, and marks would only be noise. */
const MIN_LIKENESS = 0.4;
/** Past this many pairs of pieces, everything between the equal start and end of two lines is marked. */
const MAX_TABLE = 250_000;

/** Pairs each removed line with the most similar added line, in order, and marks what differs. */
export function markChangedWords(removed: Markable[], added: Markable[]): void {
  let firstUnpaired = 0;
  for (const before of removed) {
    const candidates = added.slice(firstUnpaired, firstUnpaired + LOOKAHEAD);
    const scores = candidates.map((after) => likeness(before.text, after.text));
    const bestScore = Math.max(...scores);
    const best = scores.indexOf(bestScore);
    const after = candidates[best];
    if (!after || bestScore < MIN_LIKENESS) continue;
    markPair(before, after);
    firstUnpaired += best + 1;
  }
}

/** Goes by words alone, because unrelated lines share most of their punctuation. */
function likeness(before: string, after: string): number {
  const a = new Set(before.match(WORD));
  const b = new Set(after.match(WORD));
  const shared = [...a].filter((word) => b.has(word)).length;
  return a.size + b.size === 0 ? 1 : (2 * shared) / (a.size + b.size);
}

function markPair(before: Markable, after: Markable): void {
  const a = before.text.match(PIECE) ?? [];
  const b = after.text.match(PIECE) ?? [];
  const shorter = Math.min(a.length, b.length);
  let head = 0;
  while (head < shorter && a[head] === b[head]) head++;
  let tail = 0;
  while (head + tail < shorter && a.at(-1 - tail) === b.at(-1 - tail)) tail++;

  const middleA = a.slice(head, a.length - tail);
  const middleB = b.slice(head, b.length - tail);
  const common = commonPieces(middleA, middleB);
  const start = a.slice(0, head).join("").length;
  before.marks = stretches(middleA, common.inA, start);
  after.marks = stretches(middleB, common.inB, start);
}

/** Returns the positions, in each list, of their longest common subsequence. */
function commonPieces(a: string[], b: string[]): { inA: Set<number>; inB: Set<number> } {
  const common = { inA: new Set<number>(), inB: new Set<number>() };
  const width = b.length + 1;
  const size = (a.length + 1) * width;
  if (size > MAX_TABLE) return common;

  // longest(i, j) is the answer's length for what remains from a[i] and b[j] on.
  const table = new Uint16Array(size);
  const longest = (i: number, j: number) => table[i * width + j] ?? 0;
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      table[i * width + j] =
        a[i] === b[j] ? longest(i + 1, j + 1) + 1 : Math.max(longest(i + 1, j), longest(i, j + 1));
    }
  }

  let i = 0;
  let j = 0;
  while (i < a.length && j < b.length) {
    if (a[i] === b[j]) {
      common.inA.add(i);
      common.inB.add(j);
      i++;
      j++;
    } else if (longest(i + 1, j) >= longest(i, j + 1)) {
      i++;
    } else {
      j++;
    }
  }
  return common;
}

/** Returns where the pieces that are not kept lie. Two that are one character apart make one mark. */
function stretches(pieces: string[], kept: Set<number>, offset: number): Stretch[] {
  const found: Stretch[] = [];
  let end = offset;
  for (const [i, piece] of pieces.entries()) {
    const start = end;
    end += piece.length;
    if (kept.has(i)) continue;
    const last = found.at(-1);
    if (last && start - last.end <= 1) last.end = end;
    else found.push({ start, end });
  }
  return found;
}
