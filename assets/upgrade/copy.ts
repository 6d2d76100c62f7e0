// The buttons that copy an answer as Markdown.

import { el } from "../lib/dom";
import type { Answer } from "./answer";
import type { Package } from "./data";
import { toMarkdown } from "./markdown";
import type { Section } from "./outline";
import { fragmentOf, type Question } from "./question";

/** The longest comment that GitHub takes. It counts characters, of which there are never more than bytes. */
const commentBytes = 65_536;

/** Returns the address at which others can ask the same. A file on this computer has none. */
function publicAddress(pkg: Package, question: Question): string | undefined {
  const canonical = document.querySelector<HTMLLinkElement>("link[rel=canonical]")?.href;
  const here = location.protocol === "file:" ? canonical : location.href;
  return here && new URL(`${pkg.folder}upgrade.html${fragmentOf(question)}`, here).href;
}

function copyButton(id: string | undefined, label: string, text: string): HTMLElement {
  const button = el("button", { id, type: "button" }, label);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      const field = el("textarea", { "aria-label": "Markdown", rows: 8, cols: 80, readonly: true }, text);
      button.replaceWith(field);
      field.select();
    }
  });
  return button;
}

/** The first copies what fits in a comment. If that is not everything, a second one copies all. */
export function copyButtons(
  pkg: Package,
  question: Question,
  answer: Answer,
  sections: Section[],
): HTMLElement[] {
  const title = { package: pkg.package, ...question, address: publicAddress(pkg, question) };
  const { fitted, whole } = toMarkdown(title, answer, sections, commentBytes);
  const first = copyButton(pkg.folder ? undefined : "upgrade-copy", "Copy as Markdown", fitted);
  return fitted === whole
    ? [first]
    : [first, copyButton(undefined, "Copy all, too long for a comment", whole)];
}
