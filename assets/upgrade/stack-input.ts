// The button that takes a stack export.

import { el } from "../lib/dom";
import { readStack, type Stack } from "./stack";

/** One of the two functions is called for each file that the reader picks. */
export function stackInput(
  use: (stack: Stack, file: string) => void,
  fail: (message: string) => void,
): HTMLElement {
  const input = el("input", { id: "upgrade-stack", type: "file", class: "unseen" });
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (!file) return;
    readStack(file)
      .then((stack) => use(stack, file.name))
      .catch((error: Error) => fail(error.message))
      .finally(() => {
        input.value = ""; // or picking the same file again would do nothing
      });
  });
  return el("label", { class: "button" }, "Read a stack export", input);
}

export function stackHint(): HTMLElement {
  const command = el("code", {}, "pulumi stack export --file stack.json");
  return el("p", { class: "facts" }, "Export a stack with ", command, ". The file stays in your browser.");
}
