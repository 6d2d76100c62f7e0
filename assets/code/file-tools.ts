// The controls above the list of changed files.

import { el } from "../lib/dom";
import { count, formatNumber } from "../lib/numbers";
import type { ChangedFile } from "./changed-file";
import type { View } from "./diff";
import { filterBox, type Matcher } from "./filter";

const VIEW_KEY = "sdklog.diff-view";
/** A filter opens the folded classes once it has narrowed the list to this many files. */
const FEW_MATCHES = 200;

export function rememberedView(): View {
  try {
    return localStorage.getItem(VIEW_KEY) === "split" ? "split" : "unified";
  } catch {
    return "unified";
  }
}

function remember(view: View): void {
  try {
    localStorage.setItem(VIEW_KEY, view);
  } catch {
    // Where storage is forbidden, the choice lasts as long as the page.
  }
}

export function viewSwitch(initial: View, change: (view: View) => void): HTMLElement {
  const option = (view: View, label: string) => {
    const button = el(
      "button",
      { type: "button", value: view, "aria-pressed": `${view === initial}` },
      label,
    );
    button.addEventListener("click", () => {
      for (const other of buttons) other.ariaPressed = `${other === button}`;
      remember(view);
      change(view);
    });
    return button;
  };
  const buttons: HTMLElement[] = [option("unified", "Unified"), option("split", "Side by side")];
  return el("div", { class: "view-switch", role: "group", "aria-label": "Diff layout" }, ...buttons);
}

/** Hides the files whose path and resource do not match, and the groups and classes left empty. */
export class FileFilter {
  readonly input = filterBox((matches) => this.apply(matches));
  readonly status = el("span", { class: "match-count", role: "status" });
  /** The classes that the filter opened, to fold again. */
  private opened: HTMLDetailsElement[] = [];

  constructor(
    private readonly root: Element,
    private readonly files: Map<Element, ChangedFile>,
  ) {
    this.status.textContent = count(files.size, "file");
  }

  clear(): void {
    this.input.value = "";
    this.apply();
  }

  private apply(matches?: Matcher): void {
    let shown = 0;
    for (const group of this.root.querySelectorAll<HTMLElement>(".file-group")) {
      const resource = group.querySelector("h3")?.textContent ?? "";
      const before = shown;
      for (const row of group.querySelectorAll("li")) {
        const match = !matches || matches(`${this.files.get(row)?.path} ${resource}`);
        row.toggleAttribute("hidden", !match);
        if (match) shown++;
      }
      group.toggleAttribute("hidden", shown === before);
    }

    for (const details of this.opened) details.open = false;
    const classes = [...this.root.querySelectorAll<HTMLDetailsElement>("details.file-class")];
    for (const details of classes) details.hidden = !details.querySelector(".file-group:not([hidden])");
    this.opened = matches && shown <= FEW_MATCHES ? classes.filter((details) => !details.open) : [];
    for (const details of this.opened) details.open = true;

    const all = count(this.files.size, "file");
    this.status.textContent = matches ? `${formatNumber(shown)} of ${all}` : all;
  }
}
