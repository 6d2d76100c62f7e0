// Paths and lines in the fragment of a URL: "dir/file.ts" or "dir/file.ts:R48".

/** A line, by its number in the old file or the only one (L) or in the new file (R). */
export type LineName = `${"L" | "R"}${number}`;

export function linkTo(path: string, line?: LineName): string {
  return `#${path.split("/").map(encodeURIComponent).join("/")}${line ? `:${line}` : ""}`;
}

/** Splits off the line, unless `exists` says that the whole is a file's name. */
export function splitLine(link: string, exists: (path: string) => boolean): [string, LineName?] {
  const match = /^(.*):([LR]\d+)$/s.exec(link);
  return match && !exists(link) ? [match[1] ?? "", match[2] as LineName] : [link];
}

/** The toolbar and a file's heading stick to the top of the screen, and cover this many pixels. */
const COVERED = 80;

function isOnScreen(element: Element): boolean {
  const { top } = element.getBoundingClientRect();
  return top >= COVERED && top <= innerHeight - 40;
}

/** Moves the class "target" to the element, and brings it into view unless it is there already. */
export function showTarget(element: Element, block: ScrollLogicalPosition): void {
  clearTarget();
  element.classList.add("target");
  if (!isOnScreen(element)) element.scrollIntoView({ block, behavior: "instant" });
}

/** Returns the link to the line that is pointed out or else the topmost, and where it is on the screen. */
export function lineBeingRead(): { hash: string; top: number } | undefined {
  const target = document.querySelector(".line.target");
  const lines = target && isOnScreen(target) ? [target] : [];
  for (let y = COVERED; y < innerHeight; y += 20) {
    const line = document.elementFromPoint(innerWidth / 3, y)?.closest(".line");
    if (line) lines.push(line);
  }
  const numbers = lines.map((line) => line.querySelector<HTMLAnchorElement>("a.number"));
  const number = numbers.find((link) => link !== null);
  return number ? { hash: number.hash, top: number.getBoundingClientRect().top } : undefined;
}

export function clearTarget(): void {
  document.querySelector(":is(#files, #source) .target")?.classList.remove("target");
}
