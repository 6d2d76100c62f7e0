// The switch between unified and side-by-side diffs, whose choice is remembered.

import { button, el } from "../lib/dom";
import { recall, remember } from "../lib/storage";
import type { View } from "./diff";

const STORAGE_KEY = "diff-view";

export function rememberedView(): View {
  return recall(STORAGE_KEY) === "split" ? "split" : "unified";
}

export function viewSwitch(initial: View, change: (view: View) => void): HTMLElement {
  const choose = (view: View) => {
    for (const option of options) option.ariaPressed = `${option.value === view}`;
    remember(STORAGE_KEY, view);
    change(view);
  };
  const optionFor = (view: View, label: string) =>
    button(label, () => choose(view), { value: view, "aria-pressed": `${view === initial}` });
  const options = [optionFor("unified", "Unified"), optionFor("split", "Side by side")];
  return el("div", { class: "view-switch", role: "group", "aria-label": "Diff layout" }, ...options);
}
