// The switch between unified and side-by-side diffs, whose choice is remembered.

import { el } from "../lib/dom";
import type { View } from "./diff";

const VIEW_KEY = "sdklog.diff-view";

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
