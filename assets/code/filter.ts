import { el } from "../lib/dom";

/** Tells whether a text holds every word of the filter, in any case. */
export type Matcher = (text: string) => boolean;

/** Returns a search box that calls `apply` as it changes, with undefined when it is empty. */
export function filterBox(apply: (matches?: Matcher) => void): HTMLInputElement {
  const label = "Filter files";
  const input = el("input", { type: "search", placeholder: label, "aria-label": label, spellcheck: "false" });
  input.addEventListener("input", () => {
    const words = input.value.toLowerCase().match(/\S+/g);
    apply(words ? (text) => words.every((word) => text.toLowerCase().includes(word)) : undefined);
  });
  return input;
}
