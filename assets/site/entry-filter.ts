// The controls that filter a release or a history by name, severity and module.

import { followFilters, readFilter, writeFilters } from "../lib/address";
import { button, el } from "../lib/dom";
import { filterBox } from "../lib/filtering";
import { unique } from "../lib/lists";
import { fold } from "../lib/match";
import { formatNumber, plural } from "../lib/numbers";
import { type Choice, EntryList, isEverything } from "./entry-list";

const SEVERITIES = ["breaking", "warning", "compatible", "docs"];
/** A shorter page gets no filter, unless the address asks for one. */
const MANY_ENTRIES = 12;
/** No module has this name, and the top level's is empty. */
const ALL_MODULES = "*";

export function addEntryFilter(toolbar: HTMLElement, label: string): (() => void) | undefined {
  const list = new EntryList();
  const asked = !isEverything(readChoice());
  if (list.entries.length < MANY_ENTRIES && !asked) return undefined;

  const controls = new Controls(list, label);
  const status = el("small", { role: "status" });
  const clearButton = button("Show all", clear, { hidden: true });
  toolbar.append(...controls.elements, status, clearButton);

  let applied: Choice = { query: "" };
  function apply(choice: Choice): void {
    if (JSON.stringify(choice) === JSON.stringify(applied)) return;
    applied = choice;
    const shown = list.show(choice);
    status.textContent = isEverything(choice) ? "" : summary(list, choice, shown);
    clearButton.hidden = isEverything(choice);
  }

  function change(): void {
    const choice = controls.read();
    writeFilters({
      q: choice.query || undefined,
      severity: choice.severities?.join(","),
      module: choice.module,
    });
    apply(choice);
  }

  function clear(): void {
    controls.set({ query: "" });
    change();
  }

  toolbar.addEventListener("input", change);
  followFilters(() => {
    const choice = readChoice();
    controls.set(choice);
    apply(choice);
  });
  return clear;
}

function summary(list: EntryList, choice: Choice, shown: number): string {
  const share = `${formatNumber(shown)} of ${plural(list.total, "change")}`;
  return list.mayMiss(choice) ? `${share}, not counting what long lists leave out` : share;
}

function readChoice(): Choice {
  return {
    query: readFilter("q") ?? "",
    severities: readFilter("severity")?.toLowerCase().split(","),
    module: readFilter("module"),
  };
}

class Controls {
  private readonly input: HTMLInputElement;
  private readonly boxes: HTMLInputElement[];
  private readonly select = el("select", { "aria-label": "Module", autocomplete: "off" });
  readonly elements: HTMLElement[];

  constructor(list: EntryList, label: string) {
    this.input = filterBox(label);
    const severities = SEVERITIES.filter((severity) => list.entries.some((e) => e.severity === severity));
    this.boxes = severities.map((value) => el("input", { type: "checkbox", autocomplete: "off", value }));
    const modules = unique(list.entries.flatMap((entry) => entry.modules)).sort();
    this.select.append(el("option", { value: ALL_MODULES }, "All modules"), ...modules.map(moduleOption));
    this.select.hidden = modules.length < 2;

    const labels = this.boxes.map((box) => el("label", { hidden: severities.length < 2 }, box, box.value));
    this.elements = [this.input, ...labels, this.select];
  }

  read(): Choice {
    const checked = this.boxes.filter((box) => box.checked).map((box) => box.value);
    return {
      query: this.input.value,
      severities: checked.length < this.boxes.length ? checked : undefined,
      module: this.select.value === ALL_MODULES ? undefined : this.select.value,
    };
  }

  set({ query, severities, module = ALL_MODULES }: Choice): void {
    this.input.value = query;
    for (const box of this.boxes) {
      box.checked = severities?.includes(box.value) ?? true;
      if (!box.checked) box.parentElement?.removeAttribute("hidden");
    }
    // A shared link may name a module that has no entry here. It is still what the reader asked for.
    const known = [...this.select.options].find(({ value }) => fold(value) === fold(module));
    if (!known) this.select.append(moduleOption(module));
    this.select.value = known?.value ?? module;
    if (module !== ALL_MODULES) this.select.hidden = false;
  }
}

function moduleOption(module: string): HTMLElement {
  return el("option", { value: module }, module || "Top level");
}
