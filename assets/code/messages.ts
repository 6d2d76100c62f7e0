import { el } from "../lib/dom";

export function notice(text: string): HTMLElement {
  return el("p", { class: "code-notice", role: "status" }, text);
}

export function failure(error: unknown, retry: () => void): HTMLElement {
  const button = el("button", { type: "button" }, "Try again");
  button.addEventListener("click", retry);
  const text = error instanceof Error ? error.message : String(error);
  return el("p", { class: "code-notice", role: "alert" }, `${text} `, button);
}
