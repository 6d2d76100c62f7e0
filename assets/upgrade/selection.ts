// Which changes concern a reader who uses some subjects. It is the twin of internal/project/gate, which
// gives the reasons.

import { Index } from "../lib/match";
import { segments } from "../lib/names";
import {
  at,
  BREAKING,
  type Catalog,
  type Line,
  type Range,
  type Row,
  type Stage,
  type Subject,
} from "./data";
import { providerPrefix, type Resource, type Stack } from "./stack";
import { meets } from "./touch";

/** A subject as it is in one version. */
type Staged = Stage & { name: string; subject: Subject; aliases: string[] };

export const manifest = "package.json";

export function stageAt(subject: Subject, version: number): Stage | undefined {
  return subject.stages.find(({ first, last }) => first <= version && version <= last);
}

/** The former tokens that either of two versions knows, or without a range any. */
function aliasesOf(pkg: Catalog, subject: Subject, range?: Range): string[] {
  const known = (subject.aliases ?? []).filter(
    ([, first, last]) => !range || [range.from, range.to].some((end) => first <= end && end <= last),
  );
  return known.flatMap(([token]) => pkg.aliases[token] ?? []);
}

/** Indexes the subjects of two versions, or without a range those of all. */
export function indexOf(pkg: Catalog, range?: Range): Index<Staged> {
  const staged = pkg.subjects.flatMap((subject) => {
    const stages = range ? [stageAt(subject, range.from), stageAt(subject, range.to)] : subject.stages;
    const aliases = aliasesOf(pkg, subject, range);
    return stages.flatMap((stage) =>
      stage && !stage.hidden ? { ...stage, name: subject.name, subject, aliases } : [],
    );
  });
  return new Index(pkg.package, staged);
}

export class Selection {
  /** The kind of each subject that the reader named, or that the stack holds. */
  readonly chosen = new Map<Subject, string>();
  /** The names that stand for nothing in either version. */
  readonly unknown: string[] = [];
  /** The subjects of which a change counts if it touches one of these resources. */
  readonly deployed = new Map<Subject, Resource[]>();
  /** The subjects of which every change counts. */
  private readonly whole = new Set<Subject>();
  /** The names of the modules that hold any of those. */
  private readonly modules = new Set<string>();

  /** A name that is the type of resources in the stack stands for those resources. */
  constructor(
    private readonly pkg: Catalog,
    private readonly range: Range,
    names: string[],
    stack?: Stack,
  ) {
    const index = indexOf(pkg, range);
    const named: Subject[] = [];
    for (const name of names) {
      const resources = stack?.resources.filter(({ type }) => type === name) ?? [];
      const found = resources.length > 0 ? index.byType(name) : index.select(name);
      // A program may give its own components any type.
      const mayBeUnknown =
        resources[0]?.custom === false || (resources[0] && name.startsWith(providerPrefix));
      if (found.length === 0 && !mayBeUnknown) this.unknown.push(name);
      const foundNames = new Set(found.map((staged) => staged.name));
      for (const { subject, kind, same } of found) {
        // getAmiOutput is no second function beside getAmi.
        if (!foundNames.has(same ?? "")) this.chosen.set(subject, kind);
        if (resources.length === 0) named.push(subject);
        else this.deployed.set(subject, [...(this.deployed.get(subject) ?? []), ...resources]);
      }
    }
    // No program holds a default provider, so none names its types.
    const held = [...this.deployed].filter(([, resources]) => resources.some(({ isDefault }) => !isDefault));
    const heldSubjects = held.map(([subject]) => subject);
    for (const subject of this.reach(heldSubjects, "limiting")) {
      if (!this.deployed.has(subject)) this.whole.add(subject);
    }
    for (const subject of this.reach(named, "all")) this.whole.add(subject);
    for (const { name } of [...this.whole, ...this.deployed.keys()]) {
      const parts = segments(name);
      for (let end = 1; end < parts.length; end++) this.modules.add(parts.slice(0, end).join("."));
    }
  }

  /** Returns the subjects, and all that their users depend on before the upgrade. */
  private reach(subjects: Subject[], enums: "all" | "limiting"): Set<Subject> {
    const reached = new Set(subjects);
    // A set visits what is added while it is walked.
    for (const subject of reached) {
      const { uses = [], suggested = [] } = stageAt(subject, this.range.from) ?? {};
      for (const used of uses) {
        if (enums === "all" || !suggested.includes(used)) reached.add(at(this.pkg.subjects, used));
      }
    }
    return reached;
  }

  private ownerOf(subject: Subject): Subject {
    return subject.owner === undefined ? subject : at(this.pkg.subjects, subject.owner);
  }

  /** Returns the subjects that may have a change that concerns the selection. */
  candidates(): Subject[] {
    const { from, to } = this.range;
    const hasNew = [...this.whole].some((subject) => !stageAt(subject, from));
    return this.pkg.subjects.filter((subject) => {
      const owner = this.ownerOf(subject);
      const isSelected = this.whole.has(subject) || this.whole.has(owner) || this.deployed.has(owner);
      const mayBeRenamed = hasNew && stageAt(subject, from) && !stageAt(subject, to);
      return isSelected || mayBeRenamed || this.modules.has(subject.name) || subject.name === manifest;
    });
  }

  /** Returns the rows that concern the selection. Of one for an input and an output, only one side may. */
  narrow(rows: Row[]): Row[] {
    return rows.flatMap((row) => {
      const sides = row.line.sides.length > 0 ? row.line.sides : [row.line];
      const concerning = sides.filter((line) => this.concerns(row, line));
      return concerning.length === sides.length ? row : concerning.map((line) => ({ ...row, line }));
    });
  }

  private concerns({ subject, path }: Row, line: Line): boolean {
    const owner = this.ownerOf(subject);
    if (line.kind === "package" && line.severity === BREAKING) return true;
    if (line.removes && this.modules.has(subject.name)) return true;
    if (line.renamed && this.whole.has(at(this.pkg.subjects, line.successor))) return true;
    if (this.whole.has(subject) || this.whole.has(owner)) return true;
    const condition = { when: line.when, paths: [path, ...line.alsoAt] };
    return this.deployed.get(owner)?.some((resource) => meets(resource, condition)) ?? false;
  }
}
