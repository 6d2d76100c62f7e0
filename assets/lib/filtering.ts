// What the filters of entries, names and files have in common.

import { followFilters, readFilter, writeFilters } from "./address";
import { el } from "./dom";
import { fold, readings } from "./match";
import { formatNumber } from "./numbers";

/** A list opens to show its matches only if they are no more than this. */
export const FEW_MATCHES = 200;

export function filterBox(label: string): HTMLInputElement {
  // The address restores the text. Left to the browser, it would come back without being applied.
  return el("input", {
    type: "search",
    size: 28,
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    spellcheck: "false",
  });
}

/** A filter box whose text is kept in a parameter of the address. */
export class TextFilter {
  readonly input: HTMLInputElement;

  /** `apply` is called whenever the text changes. */
  constructor(
    label: string,
    private readonly parameter: string,
    private readonly apply: (text: string) => void,
  ) {
    this.input = filterBox(label);
    this.input.addEventListener("input", () => this.change());
  }

  /** Applies what the address holds, now and on Back and Forward. */
  followAddress(): void {
    followFilters(() => {
      const text = readFilter(this.parameter) ?? "";
      if (text === this.input.value) return;
      this.input.value = text;
      this.apply(text);
    });
  }

  clear(): void {
    this.input.value = "";
    this.change();
  }

  private change(): void {
    writeFilters({ [this.parameter]: this.input.value || undefined });
    this.apply(this.input.value);
  }
}

/** Tells whether a text, which must be folded, holds every word of a filter. */
export type Matcher = (folded: string) => boolean;

/** Takes names as code spells them: "aws.s3.Bucket.bucket_prefix" is s3, bucket and bucketprefix. */
export function nameMatcher(query: string): Matcher {
  const pkg = document.documentElement.dataset.package ?? "";
  const matchers = query.split(/\s+/).map((word): Matcher => {
    const choices = readings(pkg, word).map((reading) => reading.split("."));
    return (text) => choices.some((parts) => parts.every((part) => text.includes(part)));
  });
  return (text) => matchers.every((matches) => matches(text));
}

/** Takes each word whole, as the dots of a file's name are part of it. */
export function pathMatcher(query: string): Matcher {
  const words = fold(query).split(/\s+/);
  return (text) => words.every((word) => text.includes(word));
}

/** Turns the number in an element into "12 of 694", or with undefined back into what it was. */
export function showShare(total: HTMLElement | null, shown: number | undefined): void {
  if (!total) return;
  total.dataset.total ??= total.textContent;
  const all = total.dataset.total;
  const share = shown === undefined ? all : formatNumber(shown);
  total.textContent = share === all ? all : `${share} of ${all}`;
}

/** Opens the closed sections that hold matches, and closes them again when they no longer do. */
export class Opener {
  private opened = new Set<HTMLDetailsElement>();

  openOnly(sections: Iterable<HTMLDetailsElement>): void {
    const wanted = new Set([...sections].filter((section) => !section.open || this.opened.has(section)));
    for (const section of this.opened) if (!wanted.has(section)) section.open = false;
    for (const section of wanted) section.open = true;
    this.opened = wanted;
  }
}
