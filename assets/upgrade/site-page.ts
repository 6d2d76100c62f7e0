// The site's upgrade page, which takes a stack and answers for each package that it uses.

import { el } from "../lib/dom";
import { messageOf } from "../lib/errors";
import { unique } from "../lib/lists";
import { type Address, loadPackage, type Package } from "./data";
import { VersionPicker } from "./form";
import { keep, kept, placeToRestore } from "./place";
import type { Ask, Question } from "./question";
import { caution, loading, Report } from "./report";
import { providerOf, type Stack } from "./stack";
import { stackHint, stackInput } from "./stack-input";
import { questionOf, resourcesOf } from "./usage";

/** A package of the site, as the page lists it. */
interface Listed extends Address {
  name: string;
  providers: string[];
}

/** What the reader has changed in each package's question, by package. */
type Choices = Record<string, Partial<Question>>;

export class SitePage {
  private readonly answers = el("div", { id: "upgrade-packages" });

  constructor(
    root: HTMLElement,
    private readonly packages: Listed[],
  ) {
    const use = (stack: Stack) => {
      keep("stack", stack);
      keep("choices", undefined);
      void this.show(stack);
    };
    const fail = (message: string) => {
      keep("stack", undefined);
      this.answers.replaceChildren(caution(message));
    };
    root.replaceChildren(
      el("div", { class: "upgrade-stack" }, stackInput(use, fail), stackHint()),
      this.answers,
    );
  }

  /** Shows the stack that the reader had, if they come back. */
  async open(): Promise<void> {
    const stack = kept<Stack>("stack");
    const restore = placeToRestore();
    if (stack) await this.show(stack);
    restore?.();
  }

  private async show(stack: Stack): Promise<void> {
    const used = this.packages.filter(({ providers }) => resourcesOf(providers, stack).length > 0);
    const covered = used.flatMap(({ providers }) => providers);
    const custom = stack.resources.filter((resource) => resource.custom);
    const providers = unique(custom.map(({ type }) => providerOf(type)));
    const others = providers.filter((provider) => !covered.includes(provider)).sort();
    const cautions: string[] = [];
    if (used.length === 0) cautions.push("That stack has no resources of any package on this site.");
    if (others.length > 0) {
      const list = others.join(", ");
      cautions.push(`Not checked, as this site has no package for them: the stack’s resources of ${list}.`);
    }
    this.answers.replaceChildren(...cautions.map(caution));
    await Promise.all(used.map((listed, number) => this.answer(listed, stack, `p${number}-`)));
  }

  private async answer(listed: Listed, stack: Stack, idPrefix: string): Promise<void> {
    const heading = el("h2", {}, el("a", { href: `${listed.folder}index.html` }, listed.name));
    const section = el("section", { class: "upgrade-package" }, heading, loading());
    this.answers.append(section);
    try {
      const pkg = await loadPackage(listed);
      await this.report(pkg, stack, idPrefix, (...parts) => section.replaceChildren(heading, ...parts));
    } catch (error) {
      section.replaceChildren(heading, caution(messageOf(error)));
    }
  }

  private async report(pkg: Package, stack: Stack, idPrefix: string, place: (...parts: Node[]) => void) {
    const asked = questionOf(pkg, stack, "");
    if (!asked) return place(caution(`No version of ${pkg.package} here has the stack’s components.`));
    // Several packages share the page, so compatible changes are only counted at first.
    const usual: Question = { from: "", to: "", mine: [], narrowed: true, listed: ["breaking", "warning"] };
    const show = () => {
      const question = { ...usual, ...asked, ...kept<Choices>("choices")?.[pkg.package] };
      versions.show(question);
      return report.show(question);
    };
    const ask: Ask = (change) => {
      const choices = kept<Choices>("choices");
      keep("choices", { ...choices, [pkg.package]: { ...choices?.[pkg.package], ...change } });
      void show();
    };
    const versions = new VersionPicker(pkg, idPrefix, ask);
    const report = new Report(pkg, idPrefix, ask);
    place(versions.element, report.element);
    await show();
  }
}
