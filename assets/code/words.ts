// Finds the words to mark where some lines replace others.

import type { Stretch } from "./highlight";

export interface Markable {
  text: string;
  marks?: Stretch[];
}

const WORD = /[\p{L}\p{M}\p{N}_$]+/gu;
const PIECE = new RegExp(`${WORD.source}|[ \\t]+|.`, "gsu");
/** How many added lines are tried as the new form of a removed one. */
const LOOKAHEAD = 12;
/** Lines that share less than this are unrelated, and marks would only be noise. */
const MIN_LIKENESS = 0.4;
/** Past this many word pairs, everything between the equal start and end of two lines is marked. */
const MAX_TABLE = 250_000;

/** Pairs each removed line with the most similar added line, in order, and marks what differs. */
export function markChangedWords(removed: Markable[], added: Markable[]): void {
  let next = 0;
  for (const before of removed) {
    const candidates = added.slice(next, next + LOOKAHEAD);
    if (candidates.length === 0) return;
    const scores = candidates.map((after) => likeness(before.text, after.text));
    const best = Math.max(...scores);
    const after = candidates[scores.indexOf(best)];
    if (!after || best < MIN_LIKENESS) continue;
    next += scores.indexOf(best) + 1;
    const [a, b] = [split(before.text), split(after.text)];
    const [keptA, keptB] = commonWords(a, b);
    before.marks = stretches(a, keptA);
    after.marks = stretches(b, keptB);
  }
}

function split(text: string): string[] {
  return text.match(PIECE) ?? [];
}

/** Goes by words alone, because unrelated lines share most of their punctuation. */
function likeness(before: string, after: string): number {
  const [a, b] = [new Set(before.match(WORD)), new Set(after.match(WORD))];
  const shared = [...a].filter((word) => b.has(word)).length;
  return a.size + b.size === 0 ? 1 : (2 * shared) / (a.size + b.size);
}

/** Tells for each word of either side whether it is in their longest common subsequence. */
function commonWords(a: string[], b: string[]): [boolean[], boolean[]] {
  let head = 0;
  let [endA, endB] = [a.length, b.length];
  while (head < endA && a[head] === b[head]) head++;
  while (head < endA && head < endB && a[endA - 1] === b[endB - 1]) [endA, endB] = [endA - 1, endB - 1];
  const keptA = a.map((_, i) => i < head || i >= endA);
  const keptB = b.map((_, j) => j < head || j >= endB);

  const width = endB - head + 1;
  const size = (endA - head + 1) * width;
  if (size > MAX_TABLE) return [keptA, keptB];
  const table = new Uint16Array(size);
  const cell = (i: number, j: number) => (i - head) * width + j - head;
  const longest = (i: number, j: number) => table[cell(i, j)] ?? 0;
  for (let i = endA - 1; i >= head; i--) {
    for (let j = endB - 1; j >= head; j--) {
      table[cell(i, j)] =
        a[i] === b[j] ? longest(i + 1, j + 1) + 1 : Math.max(longest(i + 1, j), longest(i, j + 1));
    }
  }
  for (let i = head, j = head; i < endA && j < endB; ) {
    if (a[i] === b[j]) keptA[i++] = keptB[j++] = true;
    else if (longest(i + 1, j) >= longest(i, j + 1)) i++;
    else j++;
  }
  return [keptA, keptB];
}

/** Returns where the words that are not kept lie. One character between two does not part them. */
function stretches(words: string[], kept: boolean[]): Stretch[] {
  const found: Stretch[] = [];
  let end = 0;
  for (const [i, word] of words.entries()) {
    const start = end;
    end += word.length;
    if (kept[i]) continue;
    const last = found.at(-1);
    if (last && start - last.end <= 1) last.end = end;
    else found.push({ start, end });
  }
  return found;
}
