// The search box: a combobox whose index loads on first use.

import { el } from "../lib/dom";
import { type Hit, loadIndex, type PackageIndex, search } from "./search-index";

export function addSearch(container: HTMLElement, root: string): void {
  const input = el("input", {
    type: "search",
    role: "combobox",
    placeholder: "Search resources, properties… ( / )",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": "Search",
    "aria-autocomplete": "list",
    "aria-expanded": "false",
    "aria-controls": "search-results",
  });
  const list = el("div", { id: "search-results", role: "listbox", "aria-label": "Results" });
  const status = el("p", { role: "status" });
  const panel = el("div", { class: "search-panel", hidden: true }, list, status);
  container.append(input, panel);

  let index: PackageIndex[] | undefined;
  let loading = false;
  let selected = 0;
  let enterPending = false;

  async function load(): Promise<void> {
    if (index || loading) return;
    loading = true;
    try {
      index = await loadIndex(root);
      if (document.activeElement === input) update();
      if (enterPending) follow();
    } catch (error) {
      show([], `Search is not available. ${error instanceof Error ? error.message : ""}`);
    } finally {
      loading = false;
      enterPending = false;
    }
  }

  function update(): void {
    const query = input.value.trim();
    if (!query) setOpen(false);
    else if (!index) show([], "Loading…");
    else {
      const hits = search(index, query, decodeURI(location.pathname));
      show(hits, hits.length ? "↑ ↓ to choose, Enter to open" : "Nothing found.");
    }
  }

  function show(hits: Hit[], message: string): void {
    list.replaceChildren(
      ...hits.map(({ title, about, url }, i) =>
        el(
          "a",
          { id: `hit-${i}`, role: "option", href: root + url, tabindex: -1 },
          title,
          el("small", {}, about),
        ),
      ),
    );
    list.hidden = hits.length === 0;
    status.textContent = message;
    setOpen(true);
    select(0);
  }

  function setOpen(open: boolean): void {
    panel.hidden = !open;
    input.setAttribute("aria-expanded", `${open && !list.hidden}`);
    input.removeAttribute("aria-activedescendant");
  }

  function select(position: number): void {
    const options = [...list.children];
    selected = (position + options.length) % options.length;
    for (const [i, option] of options.entries()) option.setAttribute("aria-selected", `${i === selected}`);
    const option = options[selected];
    if (!option) return;
    input.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  function follow(): void {
    if (!panel.hidden) list.querySelector<HTMLElement>('[aria-selected="true"]')?.click();
  }

  for (const type of ["focus", "input"]) {
    input.addEventListener(type, () => {
      enterPending = false;
      update();
      void load();
    });
  }
  input.addEventListener("blur", () => setOpen(false));
  // Without this, pressing on a result would close the list before the click lands.
  panel.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", () => input.blur());
  input.addEventListener("keydown", (event) => {
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      if (panel.hidden) update();
      else select(selected + (event.key === "ArrowDown" ? 1 : -1));
    } else if (event.key === "Enter" && !event.isComposing) {
      enterPending = !index;
      follow();
    } else if (event.key === "Escape") {
      input.blur();
    }
  });
  addEventListener("keydown", (event) => {
    const typing =
      event.target instanceof Element && event.target.matches("textarea, input:not([type=checkbox])");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    input.focus();
    input.select();
  });
}
