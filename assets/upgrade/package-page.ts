// A package's own upgrade page.

import { el } from "../lib/dom";
import type { Package } from "./data";
import { NamePicker, VersionPicker } from "./form";
import { obstacle } from "./obstacle";
import { keep, kept, placeToRestore } from "./place";
import { type Ask, fragmentOf, parameters, type Question, readQuestion, rememberNames } from "./question";
import { Report } from "./report";
import type { Stack } from "./stack";
import { stackHint, stackInput } from "./stack-input";
import { questionOf } from "./usage";

export class PackagePage {
  private question: Question;
  private readonly versions: VersionPicker;
  private readonly names: NamePicker;
  private readonly report: Report;

  constructor(
    root: HTMLElement,
    private readonly pkg: Package,
  ) {
    this.question = { ...readQuestion(pkg, parameters()), stack: kept("stack") };
    this.versions = new VersionPicker(pkg, "", this.ask);
    const takesStacks = pkg.providers.length > 0;
    const stackControls = takesStacks ? [stackInput(this.useStack, this.refuse), stackHint()] : [];
    this.names = new NamePicker(pkg, this.ask, ...stackControls);
    this.report = new Report(pkg, "", this.ask);
    const versions = el("fieldset", {}, el("legend", {}, "Versions"), this.versions.element);
    root.replaceChildren(
      el("div", { class: "upgrade-form" }, versions, this.names.element),
      this.report.element,
    );
    addEventListener("hashchange", () => this.follow());
  }

  /** Shows the answer, and goes to where the reader was or to the entry that the address names. */
  async open(): Promise<void> {
    const entry = parameters().get("entry") ?? undefined;
    const restore = placeToRestore();
    await this.show(entry);
    if (entry) this.report.point(entry);
    restore?.();
  }

  private async show(entry?: string): Promise<void> {
    history.replaceState(history.state, "", location.pathname + fragmentOf(this.question, entry));
    keep("stack", this.question.stack);
    this.versions.show(this.question);
    this.names.show(this.question);
    await this.report.show(this.question);
  }

  /** Follows a link within the page, or an address that was edited. */
  private follow(): void {
    const fragment = location.hash.slice(1);
    if (fragment && !fragment.includes("=")) {
      // A plain anchor, such as that of "Skip to content", leaves the question as it is.
      history.replaceState(history.state, "", fragmentOf(this.question));
      keep("stack", this.question.stack);
      this.report.point(fragment);
      return;
    }
    const asked = readQuestion(this.pkg, parameters());
    const sameNames = asked.mine.join() === this.question.mine.join();
    this.question = { ...asked, stack: sameNames ? this.question.stack : kept("stack") };
    void this.open();
  }

  private readonly ask: Ask = (change) => {
    this.question = { ...this.question, ...change };
    if (change.mine) rememberNames(this.pkg, change.mine);
    void this.show();
  };

  private readonly useStack = (stack: Stack, file: string): void => {
    const change = questionOf(this.pkg, stack, this.question.to);
    if (change) this.ask(change);
    else this.refuse(`${file} has no resources of ${this.pkg.package}.`);
  };

  /** Also takes away the earlier result, which could be mistaken for the answer about the refused file. */
  private readonly refuse = (message: string): void => {
    this.report.refuse(obstacle(message, { label: "Go on without it", change: {} }));
  };
}
