// The buttons that copy an answer as Markdown.

import { button, el } from "../lib/dom";
import type { Answer } from "./answer";
import type { Package } from "./data";
import { toMarkdown } from "./markdown";
import type { Section } from "./outline";
import { fragmentOf, type Question } from "./question";

/** The longest comment that GitHub takes. It counts characters, of which there are never more than bytes. */
const MAX_COMMENT_BYTES = 65_536;

/** Returns the address at which others can ask the same. A file on this computer has none. */
function publicAddress(pkg: Package, question: Question): string | undefined {
  const canonical = document.querySelector<HTMLLinkElement>("link[rel=canonical]")?.href;
  const here = location.protocol === "file:" ? canonical : location.href;
  return here && new URL(`${pkg.folder}upgrade.html${fragmentOf(question)}`, here).href;
}

function copyButton(label: string, text: string, id?: string): HTMLElement {
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      element.textContent = "Copied";
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      const field = el("textarea", { "aria-label": "Markdown", rows: 8, cols: 80, readonly: true }, text);
      element.replaceWith(field);
      field.select();
    }
  };
  const element = button(label, copy, { id });
  return element;
}

/** The first copies what fits in a comment. If that is not everything, a second one copies all. */
export function copyButtons(
  pkg: Package,
  question: Question,
  answer: Answer,
  sections: Section[],
): HTMLElement[] {
  const title = { package: pkg.package, ...question, address: publicAddress(pkg, question) };
  const { fitted, whole } = toMarkdown(title, answer, sections, MAX_COMMENT_BYTES);
  const first = copyButton("Copy as Markdown", fitted, pkg.folder ? undefined : "upgrade-copy");
  return fitted === whole ? [first] : [first, copyButton("Copy all, too long for a comment", whole)];
}
