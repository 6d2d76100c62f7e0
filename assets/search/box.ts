// The search box: a combobox whose data loads on first use, and whose list fills as that arrives.

import { decodePath } from "../lib/address";
import { el, pause } from "../lib/dom";
import { messageOf } from "../lib/errors";
import { type Package, type Part, siteData } from "./data";
import type { Hit } from "./ranking";
import { type Answer, search } from "./search";

export function addSearch(container: HTMLElement, root: string): void {
  const box = new SearchBox(root);
  container.append(box.input, box.panel);
  addEventListener("keydown", (event) => {
    const { target } = event;
    const isTyping = target instanceof Element && target.matches("textarea, input:not([type=checkbox])");
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    box.input.focus();
    box.input.select();
  });
}

class SearchBox {
  readonly input = el("input", {
    type: "search",
    role: "combobox",
    placeholder: "Search names and versions ( / )",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": "Search",
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    "aria-controls": "search-results",
  });
  private readonly list = el("div", { id: "search-results", role: "listbox", "aria-label": "Results" });
  private readonly status = el("p", { role: "status" });
  readonly panel = el("div", { class: "search-panel", hidden: true }, this.list, this.status);

  private readonly packages: Part<Package[]>;
  private hits: Hit[] = [];
  private selected = 0;
  /** The hit that the reader moved to, which stays selected while more arrive. */
  private chosen?: Hit;
  /** Enter was pressed before it was known which hit is first. */
  private enterPending = false;
  /** Counts the queries, so that the loading for one stops when the next is typed. */
  private queryNumber = 0;

  constructor(private readonly root: string) {
    this.packages = siteData(root);
    for (const type of ["focus", "input"]) this.input.addEventListener(type, () => this.startOver());
    this.input.addEventListener("blur", () => this.close());
    this.input.addEventListener("keydown", (event) => this.onKey(event));
    // Without this, pressing on a result would close the list before the click lands.
    this.panel.addEventListener("mousedown", (event) => event.preventDefault());
    this.list.addEventListener("click", () => this.input.blur());
  }

  private startOver(): void {
    this.enterPending = false;
    this.chosen = undefined;
    void this.update();
  }

  /** Shows what is known, and again as each missing part arrives. */
  private async update(): Promise<void> {
    this.queryNumber++;
    const queryNumber = this.queryNumber;
    try {
      while (queryNumber === this.queryNumber) {
        const answer = this.answer();
        this.showAnswer(answer);
        if (answer.missing.length === 0) return;
        await Promise.race(answer.missing.map((part) => part.load()));
        // Parts that arrive together are searched together, and keys get their turn.
        await pause();
      }
    } catch (error) {
      if (queryNumber !== this.queryNumber || !this.input.value) return;
      this.show(this.hits, `Results may be missing. ${messageOf(error)}`);
    }
  }

  private answer(): Answer {
    const packages = this.packages.value;
    if (!packages) return { hits: [], missing: [this.packages], firstIsFinal: false };
    if (this.input.value.trim()) return search(packages, this.input.value, decodePath(location.pathname));
    // Every query needs the names, so they load while the reader starts to type.
    const names = packages.flatMap((pkg) => pkg.shards.map((shard) => shard.names));
    return { hits: [], missing: names.filter((part) => !part.value), firstIsFinal: false };
  }

  private showAnswer({ hits, missing, firstIsFinal }: Answer): void {
    if (!this.input.value.trim()) {
      this.hits = [];
      this.setOpen(false);
      return;
    }
    const done = hits.length > 0 ? "↑ ↓ to choose, Enter to open" : "Nothing found.";
    this.show(hits, missing.length > 0 ? "Loading…" : done);
    if (this.enterPending && firstIsFinal) this.follow();
  }

  private show(hits: Hit[], message: string): void {
    const option = ({ title, about, url }: Hit, i: number) =>
      el(
        "a",
        { id: `hit-${i}`, role: "option", href: this.root + url, tabindex: -1 },
        title,
        el("small", {}, about),
      );
    this.hits = hits;
    this.list.replaceChildren(...hits.map(option));
    this.list.hidden = hits.length === 0;
    this.status.textContent = message;
    this.setOpen(true);
    const stillChosen = hits.findIndex(({ url }) => url === this.chosen?.url);
    this.select(Math.max(stillChosen, 0));
  }

  private close(): void {
    this.queryNumber++;
    this.setOpen(false);
  }

  private setOpen(open: boolean): void {
    this.panel.hidden = !open;
    this.input.setAttribute("aria-expanded", `${open && !this.list.hidden}`);
    this.input.removeAttribute("aria-activedescendant");
  }

  private select(position: number): void {
    const options = [...this.list.children];
    this.selected = (position + options.length) % options.length;
    for (const [i, option] of options.entries()) option.ariaSelected = `${i === this.selected}`;
    const option = options[this.selected];
    if (!option) return;
    this.input.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  private follow(): void {
    this.enterPending = false;
    if (!this.panel.hidden) this.list.querySelector<HTMLElement>('[aria-selected="true"]')?.click();
  }

  private onKey(event: KeyboardEvent): void {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      this.select(this.selected + (event.key === "ArrowDown" ? 1 : -1));
      this.chosen = this.hits[this.selected];
    } else if (event.key === "Enter" && !event.isComposing) {
      if (this.chosen) {
        this.follow();
      } else {
        this.enterPending = true;
        void this.update();
      }
    } else if (event.key === "Escape") {
      this.input.blur();
    }
  }
}
