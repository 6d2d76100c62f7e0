// The upgrade page: the net changes between two versions, for the resources that the reader uses.

import { loadText } from "./lib/chunk";
import { el } from "./lib/dom";
import { type Data, findSubjects, type Row, rowsBetween, rowsFor, severities } from "./upgrade/data";
import { Form } from "./upgrade/form";
import { code, toMarkdown } from "./upgrade/markdown";
import { outline, plural, type Section, sentence } from "./upgrade/outline";
import { Results } from "./upgrade/results";
import { readState, remember, type State, writeState } from "./upgrade/state";

const caution = (text: string) => el("p", { class: "caution" }, text);

/** Says why the page cannot compare the versions, if it cannot. */
function refusal(data: Data, { from, to }: State): string | undefined {
  const numbers = data.versions.map(({ version }) => version);
  if (numbers.length < 2) return `This site has no two versions of ${data.package} to compare.`;
  const lacking = [from, to].find((version) => !numbers.includes(version));
  if (lacking !== undefined) {
    const reason = Object.hasOwn(data.others, lacking) ? data.others[lacking] : "is not on this site";
    // The address is a stranger's text, so only plain versions go into a command to copy.
    const plain = /^[\w.+-]+ [\w.+-]+$/.test(`${from} ${to}`);
    const command =
      plain && !reason?.startsWith("is a gap") ? `, or run: gen diff ${data.package} ${from} ${to}` : ".";
    return `Version ${lacking} ${reason}. Choose from ${numbers[0]} to ${numbers.at(-1)} above${command}`;
  }
  if (from === to) return `Both versions are ${from}, so nothing changes.`;
  if (numbers.indexOf(from) > numbers.indexOf(to))
    return `${from} is newer than ${to}. Choose the older version first.`;
  return undefined;
}

/** Returns the rows to show, and sentences on what they leave out. */
function choose(data: Data, state: State): { rows: Row[]; scope: string; cautions: string[] } {
  const position = (wanted: string) => data.versions.findIndex(({ version }) => version === wanted);
  const [from, to] = [position(state.from), position(state.to)];
  const all = rowsBetween(data, from, to);
  const cautions: string[] = [];
  const unread = data.versions.slice(from + 1, to + 1).filter(({ problems }) => problems);
  if (unread.length > 0) {
    const versions = unread.map(({ version }) => version).join(", ");
    cautions.push(
      `Some declarations could not be parsed, so changes there may be missing; see the pages of ${versions}.`,
    );
  }
  if (!data.subjects.some(({ page }) => page)) {
    cautions.push("No resources were found in this package, so only package.json is compared here.");
  }
  const scope = `Over ${plural(to - from, "release")}, without docs changes.`;
  if (!state.narrowed || state.mine.length === 0) return { rows: all, scope, cautions };

  const found = state.mine.map((name) => findSubjects(data, name));
  const unknown = state.mine.filter((_, i) => found[i]?.length === 0);
  if (unknown.length > 0) cautions.push(`Not in any version here: ${unknown.join(", ")}`);
  const chosen = new Set(found.flat());
  const rows = rowsFor(data, all, chosen);
  const hidden = `Only your ${plural(chosen.size, "resource")}: ${plural(all.length - rows.length, "change")} elsewhere not shown.`;
  return { rows, scope: `${scope} ${hidden}`, cautions };
}

function copyButton(markdown: () => string): HTMLElement {
  const button = el("button", { id: "upgrade-copy", type: "button" }, "Copy as Markdown");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(markdown());
      button.textContent = "Copied";
    } catch {
      // A page that is not served over HTTPS has no clipboard.
      const text = el(
        "textarea",
        { "aria-label": "Markdown", rows: 8, cols: 80, readonly: true },
        markdown(),
      );
      button.replaceWith(text);
      text.select();
    }
  });
  return button;
}

/** Links to the sections that a long first one pushes far down. */
function jumps(sections: Section[]): HTMLElement[] {
  const far = (sections[0]?.count ?? 0) > 20 ? sections.slice(1) : [];
  return far.map(({ severity, title }) => el("a", { href: `#${severities[severity]}` }, `${title} ↓`));
}

function start(root: HTMLElement, data: Data): void {
  let state = readState(data);
  const summary = el("div", { id: "upgrade-summary", "aria-live": "polite" });
  const results = new Results(data, root.dataset.rules ?? "");
  const form = new Form(data, state, (change) => {
    state = { ...state, ...change };
    if (change.mine) remember(data, change.mine);
    show();
  });

  function show(): void {
    writeState(state);
    form.show(state);
    const refused = refusal(data, state);
    if (refused) {
      summary.replaceChildren(caution(refused));
      results.show([]);
      return;
    }
    const { rows, scope, cautions } = choose(data, state);
    const sections = outline(data, rows);
    const title = `## ${code(data.package)} ${state.from} → ${state.to}`;
    const markdown = () => toMarkdown(data, [title, sentence(rows), scope, ...cautions.map(code)], sections);
    summary.replaceChildren(
      el("p", { class: sections[0]?.severity === 0 ? "verdict breaking" : "verdict" }, sentence(rows)),
      ...cautions.map(caution),
      el("div", { class: "toolbar" }, copyButton(markdown), ...jumps(sections), el("small", {}, scope)),
    );
    results.show(sections);
  }

  addEventListener("hashchange", () => {
    if (location.hash && !location.hash.includes("=")) return writeState(state); // a link within the page
    state = readState(data);
    show();
  });
  root.replaceChildren(form.element, summary, results.element);
  show();
}

const root = document.getElementById("upgrade");
if (root) {
  loadText(root.dataset.chunks ?? "", root.dataset.where ?? "", "upgrade")
    .then((text) => start(root, JSON.parse(text)))
    .catch((error) => root.replaceChildren(el("p", { class: "caution", role: "alert" }, error.message)));
}
