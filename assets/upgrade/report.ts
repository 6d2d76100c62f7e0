// Shows the answer for one package: the verdict and the changes, or else what stands in the way.

import { button, el } from "../lib/dom";
import { messageOf } from "../lib/errors";
import { formatNumber } from "../lib/numbers";
import { type Answer, answer } from "./answer";
import { copyButtons } from "./copy";
import { at, countBySeverity, type Package, severities } from "./data";
import { showNotes } from "./notes";
import { type Obstacle, obstacle } from "./obstacle";
import { outline, type Section } from "./outline";
import { type Ask, fragmentOf, type Question } from "./question";
import { Results } from "./results";

export const caution = (text: string): HTMLElement => el("p", { class: "caution", role: "alert" }, text);

export const loading = (): HTMLElement =>
  el("p", { class: "loading", role: "status" }, "Loading the changes…");

/** A section with more entries than this pushes the next far down, so links to the others are shown. */
const LONG_SECTION = 20;

export class Report {
  readonly element = el("div");
  private readonly summary: HTMLElement;
  private readonly results: Results;
  private readonly notes = el("div", { class: "prose release-notes" });
  /** The question being answered. An answer to an earlier one may arrive later, and is dropped. */
  private asked?: Question;

  /** `idPrefix` keeps apart the reports of a page that has several. */
  constructor(
    private readonly pkg: Package,
    private readonly idPrefix: string,
    private readonly ask: Ask,
  ) {
    this.summary = el("div", { id: `${idPrefix}upgrade-summary`, "aria-live": "polite" });
    this.results = new Results(pkg, idPrefix);
    this.element.append(this.summary, this.results.element, this.notes);
  }

  /** It resolves when all is drawn. */
  async show(question: Question): Promise<void> {
    const focused = this.summary.contains(document.activeElement) && document.activeElement?.id;
    this.clear(loading());
    this.asked = question;
    const failed = (error: unknown) => obstacle(messageOf(error), { label: "Try again", change: {} });
    const outcome = await answer(this.pkg, question).catch(failed);
    if (this.asked !== question) return;
    if ("offers" in outcome) return this.refuse(outcome);

    // On the site's own upgrade page, links lead on to the package's.
    const page = this.pkg.folder ? `${this.pkg.folder}upgrade.html` : "";
    const linkTo = (entry?: string) => page + fragmentOf(question, entry);
    const listed = outcome.rows.filter((row) => question.listed.includes(at(severities, row.line.severity)));
    const sections = outline(this.pkg.layout, listed);
    this.summary.replaceChildren(
      ...this.verdict(outcome),
      el("div", { class: "toolbar" }, ...this.filter(question, outcome), ...this.jumps(sections, linkTo)),
      el(
        "div",
        { class: "toolbar" },
        ...copyButtons(this.pkg, question, outcome, sections),
        el("small", {}, outcome.scope),
      ),
    );
    this.notes.replaceChildren(...showNotes(this.pkg, outcome.notes));
    if (focused) document.getElementById(focused)?.focus();
    await this.results.show(sections, linkTo);
  }

  refuse({ message, offers }: Obstacle): void {
    const buttons = offers.map(({ label, change }) => button(label, () => this.ask(change)));
    this.clear(caution(message), el("div", { class: "toolbar" }, ...buttons));
  }

  /** Brings an entry or a section into view. */
  point(entry: string): void {
    this.results.point(entry);
  }

  private clear(...summary: HTMLElement[]): void {
    this.asked = undefined;
    this.summary.replaceChildren(...summary);
    this.results.clear();
    this.notes.replaceChildren();
  }

  private verdict({ verdict, rows, cautions }: Answer): HTMLElement[] {
    const [breaking] = countBySeverity(rows);
    return [
      el("p", { class: breaking > 0 ? "verdict breaking" : "verdict" }, verdict),
      ...cautions.map((text) => el("p", { class: "caution" }, text)),
    ];
  }

  /** Returns a checkbox for each severity that the answer has. */
  private filter({ listed }: Question, { rows }: Answer): HTMLElement[] {
    const counts = countBySeverity(rows);
    return severities.flatMap((severity, i) => {
      if (at(counts, i) === 0) return [];
      const checked = listed.includes(severity);
      const box = el("input", { id: `${this.idPrefix}list-${severity}`, type: "checkbox", checked });
      const toggled = severities.filter((other) => (other === severity ? !checked : listed.includes(other)));
      box.addEventListener("change", () => this.ask({ listed: toggled }));
      return el("label", {}, box, `${severity} `, el("small", {}, formatNumber(at(counts, i))));
    });
  }

  private jumps(sections: Section[], linkTo: (entry: string) => string): HTMLElement[] {
    const isLong = !this.idPrefix && (sections[0]?.count ?? 0) > LONG_SECTION;
    const far = isLong ? sections.slice(1) : [];
    return far.map(({ severity, title }) =>
      el("a", { href: linkTo(at(severities, severity)) }, `${title} ↓`),
    );
  }
}
