import { button, el } from "../lib/dom";
import { messageOf } from "../lib/errors";

export function notice(text: string): HTMLElement {
  return el("p", { class: "code-notice", role: "status" }, text);
}

export function failure(error: unknown, retry: () => void): HTMLElement {
  return el("p", { class: "code-notice", role: "alert" }, `${messageOf(error)} `, button("Try again", retry));
}
