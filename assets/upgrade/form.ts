// The controls with which the reader asks: two versions, and what they use.

import { button, el } from "../lib/dom";
import { unique } from "../lib/lists";
import type { Catalog } from "./data";
import { type Ask, type Question, splitNames } from "./question";

export class VersionPicker {
  readonly element: HTMLElement;
  private readonly selects: Record<"from" | "to", HTMLSelectElement>;

  constructor(pkg: Catalog, idPrefix: string, ask: Ask) {
    const newestFirst = pkg.versions.map(({ version }) => version).reverse();
    const picker = (end: "from" | "to") => {
      const select = el("select", { id: `${idPrefix}upgrade-${end}` });
      select.append(...newestFirst.map((version) => el("option", {}, version)));
      select.addEventListener("change", () => ask({ [end]: select.value }));
      return select;
    };
    this.selects = { from: picker("from"), to: picker("to") };
    this.element = el(
      "div",
      { class: "toolbar" },
      el("label", {}, "From ", this.selects.from),
      el("label", {}, "to ", this.selects.to),
    );
  }

  /** A version that the site lacks leaves its list blank. */
  show({ from, to }: Question): void {
    this.selects.from.value = from;
    this.selects.to.value = to;
  }
}

/** A browser's list of suggestions becomes slow with more. */
const MAX_SUGGESTIONS = 10_000;

export class NamePicker {
  readonly element: HTMLElement;
  private mine: string[] = [];
  private readonly names = el("input", {
    id: "upgrade-names",
    type: "text",
    list: "upgrade-subjects",
    placeholder: "Pick or paste names",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": "Names or tokens",
  });
  private readonly chips = el("ul", { class: "chips", "aria-label": "Chosen names" });
  private readonly narrowed = el("input", { id: "upgrade-narrowed", type: "checkbox" });
  private readonly tools = el("div", { class: "toolbar" });

  /** `stackButton` goes beside the field, and `hint` below it. */
  constructor(
    pkg: Catalog,
    private readonly ask: Ask,
    stackButton?: HTMLElement,
    hint?: HTMLElement,
  ) {
    const suggestions = el("datalist", { id: "upgrade-subjects" });
    const withPages = pkg.subjects.filter(({ page, owner }) => page && owner === undefined);
    if (withPages.length <= MAX_SUGGESTIONS) {
      suggestions.append(...withPages.map(({ name }) => el("option", { value: name })));
    }
    const field = el(
      "form",
      { class: "toolbar" },
      this.names,
      suggestions,
      el("button", {}, "Add"),
      stackButton,
    );
    field.addEventListener("submit", (event) => {
      event.preventDefault();
      this.add(this.names.value);
    });
    const clear = button("Clear", () => this.keepOnly([]));
    this.tools.append(el("label", {}, this.narrowed, "Show only these"), clear);
    const legend = el("legend", {}, `My ${pkg.noun}s`);
    this.element = el(
      "fieldset",
      { hidden: withPages.length === 0 },
      legend,
      field,
      hint,
      this.chips,
      this.tools,
    );
    this.listen();
  }

  show({ mine, narrowed }: Question): void {
    this.mine = mine;
    this.narrowed.checked = narrowed;
    this.tools.hidden = mine.length === 0;
    const remove = (name: string) => this.keepOnly(mine.filter((other) => other !== name));
    const chip = (name: string) => button(name, () => remove(name), { "aria-label": `Remove ${name}` });
    this.chips.replaceChildren(...mine.map((name) => el("li", {}, chip(name))));
  }

  private listen(): void {
    const { names, narrowed } = this;
    narrowed.addEventListener("change", () => this.ask({ narrowed: narrowed.checked }));
    // Choosing from the list of suggestions is the one input that is not typing.
    names.addEventListener("input", (event) => {
      const isChoice = !(event instanceof InputEvent) || event.inputType === "insertReplacementText";
      if (isChoice) this.add(names.value);
    });
    // A text field would run the lines of a pasted list together.
    names.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (splitNames(text).length < 2) return;
      event.preventDefault();
      this.add(text);
    });
  }

  /** A name that matches nothing is added too, so that the page asks about it and does not pass over it. */
  private add(text: string): void {
    this.names.value = "";
    this.ask({ mine: unique([...this.mine, ...splitNames(text)]), narrowed: true });
  }

  private keepOnly(mine: string[]): void {
    this.ask(mine.length > 0 ? { mine } : { mine, stack: undefined });
    this.names.focus();
  }
}
