// Paths and lines in the fragment of a URL: "dir/file.ts" or "dir/file.ts:R48".

/** A line, by its number in the old file or the only one (L) or in the new file (R). */
export type LineName = `${"L" | "R"}${number}`;

export function linkTo(path: string, line?: LineName): string {
  return `#${path.split("/").map(encodeURIComponent).join("/")}${line ? `:${line}` : ""}`;
}

/** In a path that is not UTF-8, the bytes beyond ASCII stay encoded, as they are in chunks. */
export function decodePath(encoded: string): string {
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded.replace(/%[0-7][0-9a-f]/gi, decodeURIComponent);
  }
}

/** Splits off the line, unless `exists` says that the whole is a file's name. */
export function splitLine(link: string, exists: (path: string) => boolean): [string, LineName?] {
  const match = /^(.*):([LR]\d+)$/s.exec(link);
  return match && !exists(link) ? [match[1] ?? "", match[2] as LineName] : [link];
}

/** Moves the class "target" to the element, and brings it into view unless it is there already. */
export function showTarget(element: Element, block: ScrollLogicalPosition): void {
  clearTarget();
  element.classList.add("target");
  const { top } = element.getBoundingClientRect();
  if (top < 40 || top > innerHeight - 40) element.scrollIntoView({ block, behavior: "instant" });
}

export function clearTarget(): void {
  document.querySelector(":is(#files, #source) .target")?.classList.remove("target");
}
