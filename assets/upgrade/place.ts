// Keeps the reader's place across Back and reload. The browser cannot: the results are drawn after it
// has given up on restoring the scroll position.

import { all } from "../lib/dom";

interface Place {
  /** An entry on the screen, and how far below the top it was. */
  id: string;
  top: number;
  /** The entries whose lists were open. */
  open: string[];
}

/** Returns what `keep` stored with this entry of the browser's history. */
export function kept<T>(key: string): T | undefined {
  return history.state?.[key];
}

export function keep(key: string, value: unknown): void {
  history.replaceState({ ...history.state, [key]: value }, "");
}

function notePlace(): void {
  const onScreen = (element: Element) => element.getBoundingClientRect().bottom > 0;
  // Blocks first, as measuring an entry makes the browser lay out a block that it had skipped.
  const block = all(".block").find(onScreen);
  const entries = block ? all("li[id]", block) : [];
  const entry = entries.find(onScreen) ?? entries.at(-1);
  const open = all("li[id]:has(> div > details[open])").map(({ id }) => id);
  keep("place", entry && { id: entry.id, top: entry.getBoundingClientRect().top, open });
}

export function watchPlace(): void {
  history.scrollRestoration = "manual";
  addEventListener("scrollend", notePlace);
  addEventListener("click", notePlace, { capture: true });
}

/** Call this before drawing. The function that it returns goes back to the place, if there was one. */
export function placeToRestore(): (() => void) | undefined {
  const place = kept<Place>("place");
  if (!place) return undefined;
  return () => {
    for (const id of place.open) unfold(document.getElementById(id));
    const entry = document.getElementById(place.id);
    bringToTop(entry);
    if (entry) scrollBy({ top: entry.getBoundingClientRect().top - place.top, behavior: "instant" });
  };
}

/** Opens an entry's list as a click does, which also fills it. */
export function unfold(entry: Element | null): void {
  entry?.querySelector<HTMLElement>(":scope > div > details:not([open]) > summary")?.click();
}

export function bringToTop(element: Element | null): void {
  // A block that is off the screen has only a guessed height, and the page may seem too short.
  element?.closest<HTMLElement>(".block")?.style.setProperty("content-visibility", "visible");
  element?.scrollIntoView({ behavior: "instant" });
}
