// The form in which the reader picks two versions and their resources.

import { el } from "../lib/dom";
import { type Data, findSubjects } from "./data";
import { plural } from "./outline";
import { readStack, type Stack } from "./stack";
import { cleanVersion, type State, splitNames } from "./state";

export class Form {
  readonly element: HTMLFormElement;
  private readonly from = el("select", { id: "upgrade-from" });
  private readonly to = el("select", { id: "upgrade-to" });
  private readonly names = el("input", {
    id: "upgrade-names",
    type: "text",
    list: "upgrade-subjects",
    placeholder: "Pick or paste names",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": "Resource names or tokens",
  });
  private readonly file = el("input", { id: "upgrade-stack", type: "file", class: "unseen" });
  private readonly chips = el("ul", { class: "chips", "aria-label": "My resources" });
  private readonly narrowed = el("input", { id: "upgrade-narrowed", type: "checkbox" });
  private readonly clear = el("button", { type: "button" }, "Clear");
  private readonly tools = el(
    "div",
    { class: "toolbar" },
    el("label", {}, this.narrowed, "Show only these"),
    this.clear,
  );
  private readonly status = el("p", { id: "upgrade-status", class: "facts", role: "status" });

  constructor(
    private readonly data: Data,
    private state: State,
    private readonly change: (change: Partial<State>) => void,
  ) {
    const newestFirst = data.versions.map(({ version }) => version).reverse();
    for (const select of [this.from, this.to]) select.append(...newestFirst.map((v) => el("option", {}, v)));
    const known = el("datalist", { id: "upgrade-subjects" });
    for (const { kind, name } of data.subjects) {
      if (kind === "resource" || kind === "function") known.append(el("option", { value: name }));
    }
    const versions = el(
      "div",
      { class: "toolbar" },
      el("label", {}, "From ", this.from),
      el("label", {}, "to ", this.to),
    );
    const upload = el("label", { class: "button" }, "Read a stack export", this.file);
    const picker = el("div", { class: "toolbar" }, this.names, known, el("button", {}, "Add"), upload);
    this.status.append(
      "Export a stack with ",
      el("code", {}, "pulumi stack export --file stack.json"),
      ". The file stays in your browser.",
    );
    this.element = el(
      "form",
      { class: "upgrade-form" },
      el("fieldset", {}, el("legend", {}, "Versions"), versions),
      el(
        "fieldset",
        { hidden: !known.hasChildNodes() },
        el("legend", {}, "My resources"),
        picker,
        this.status,
        this.chips,
        this.tools,
      ),
    );
    this.listen();
  }

  show(state: State): void {
    this.state = state;
    this.from.value = state.from;
    this.to.value = state.to;
    this.narrowed.checked = state.narrowed;
    this.tools.hidden = state.mine.length === 0;
    this.chips.replaceChildren(
      ...state.mine.map((name) =>
        el("li", {}, el("button", { type: "button", value: name, "aria-label": `Remove ${name}` }, name)),
      ),
    );
  }

  private listen(): void {
    const { from, to, names, file, chips, narrowed, clear } = this;
    from.addEventListener("change", () => this.change({ from: from.value }));
    to.addEventListener("change", () => this.change({ to: to.value }));
    narrowed.addEventListener("change", () => this.change({ narrowed: narrowed.checked }));
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      this.add(names.value);
    });
    // Choosing from the list of suggestions is the one input that is not typing.
    names.addEventListener("input", (event) => {
      if (!(event instanceof InputEvent) || event.inputType === "insertReplacementText")
        this.add(names.value);
    });
    // A text field would run the lines of a pasted list together.
    names.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text") ?? "";
      if (splitNames(text).length < 2) return;
      event.preventDefault();
      this.add(text);
    });
    const keep = (mine: string[]) => {
      this.change({ mine });
      names.focus();
    };
    clear.addEventListener("click", () => keep([]));
    chips.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) keep(this.state.mine.filter((name) => name !== target.value));
    });
    file.addEventListener("change", async () => {
      try {
        if (file.files?.[0]) this.useStack(await readStack(file.files[0]));
      } catch (error) {
        this.status.textContent = error instanceof Error ? error.message : `${error}`;
      }
      file.value = "";
    });
  }

  private add(text: string): void {
    const mine = new Set(this.state.mine);
    const unknown: string[] = [];
    for (const word of splitNames(text)) {
      let found = findSubjects(this.data, word);
      // Code names a resource with its package in front: aws.s3.Bucket.
      if (found.length === 0) found = findSubjects(this.data, word.slice(word.indexOf(".") + 1));
      if (found.length === 0) unknown.push(word);
      for (const { name } of found) mine.add(name);
    }
    this.names.value = unknown.join(" ");
    this.status.textContent = unknown.length > 0 ? `Not in ${this.data.package}: ${unknown.join(", ")}` : "";
    this.change({ mine: [...mine], narrowed: true });
  }

  private useStack({ tokens, versions }: Stack): void {
    const used = this.data.subjects.filter((subject) => subject.tokens?.some((token) => tokens.has(token)));
    if (used.length === 0) {
      this.status.textContent = `That stack has no resources of ${this.data.package}.`;
      return;
    }
    const own = used.flatMap((subject) => subject.tokens ?? []);
    const stated = own.flatMap((token) => versions.get(token) ?? []).map(cleanVersion);
    // Of several versions of the provider, the oldest has the most changes ahead of it.
    const oldest = this.data.versions.findIndex(({ version }) => stated.includes(version));
    const change: Partial<State> = { mine: used.map(({ name }) => name), narrowed: true };
    const messages = [
      `The stack uses ${plural(used.length, "resource type")} of this package. It does not record functions.`,
    ];
    if (oldest >= 0) {
      change.from = this.data.versions[oldest]?.version;
      if (this.data.versions.findIndex(({ version }) => version === this.state.to) <= oldest) {
        change.to = this.data.versions.at(-1)?.version;
      }
      messages.push(`“From” is now its version, ${change.from}.`);
    }
    const lacking = stated.filter((v) => !this.data.versions.some(({ version }) => version === v));
    if (lacking.length > 0)
      messages.push(`It is on ${[...new Set(lacking)].join(", ")}, which this site lacks.`);
    const prefixes = new Set(own.map((token) => token.split(":")[0]));
    const unknown = [...tokens].filter(
      (t) => !t.startsWith("pulumi:") && prefixes.has(t.split(":")[0]) && !own.includes(t),
    );
    if (unknown.length > 0) messages.push(`No version here has ${unknown.join(", ")}.`);
    this.status.textContent = messages.join(" ");
    this.change(change);
  }
}
