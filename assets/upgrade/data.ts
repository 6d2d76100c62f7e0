// The upgrade data of one package, as internal/render/site/upgradedata.go and upgraderows.go write it.
// A version is given by its position in Catalog.versions.

import { loadText } from "../lib/chunk";
import type { Condition } from "./touch";

export const severities = ["breaking", "warning", "compatible"] as const;
export type Severity = (typeof severities)[number];
/** The data gives a severity by its position in that list. */
export const BREAKING = 0;

/** A number of changes for each severity. */
export type Counts = [breaking: number, warning: number, compatible: number];

/** What is loaded first: everything but the changes themselves. */
export interface Catalog {
  package: string;
  /** "pulumi", "cdk", or empty for a plain package. */
  dialect: string;
  /** What the package is made of: "resource" or "export". */
  noun: string;
  /** The Pulumi providers whose resources it has, such as "aws". */
  providers: string[];
  versions: Version[];
  /** Why a version of the site cannot be chosen. */
  others: Record<string, string>;
  subjects: Subject[];
  aliases: string[];
  shards: { where: string; tallies: Tally[] }[];
  layout: Layout;
}

export interface Version {
  version: string;
  page: string;
  /** What could not be read of it. */
  problems?: string[];
  notes?: Note[];
}

/** What the site's owner or the maintainers wrote about a release. */
export interface Note {
  label: string;
  /** Its opening words, as plain text. */
  summary: string;
  /** The label and the summary, escaped. */
  markdown: string;
  owner?: boolean;
  weighty?: boolean;
}

export interface Subject {
  name: string;
  page?: string;
  /** The shard that holds its changes. */
  shard: number;
  stages: Stage[];
  /** Its former tokens, by position in Catalog.aliases, and the versions that know each. */
  aliases?: [token: number, first: number, last: number][];
  /** Of a method: its resource. */
  owner?: number;
  /** The upgrades for which it was not compared, as it changed too often within them. */
  tooFar?: Window[];
}

/** What a subject is in the versions from first to last. */
export interface Stage {
  first: number;
  last: number;
  kind: string;
  token?: string;
  /** The subjects that its users depend on, such as its enums and base types. */
  uses?: number[];
  /** Those of `uses` that are enums beside `string`, and so limit no value. */
  suggested?: number[];
  /** If this is only a second name for a subject, as getAmiOutput is: the usual one. */
  same?: string;
  /** Its changes are told at other subjects. */
  hidden?: boolean;
}

/** The settings of internal/changelog by which a release page is laid out. */
export interface Layout {
  sections: string[];
  kinds: string[];
  manySubjects: number;
  manyPaths: number;
  manySiblings: number;
  longList: number;
}

/** The upgrades that start between the first two versions and end between the last two. */
type Window = [fromFirst: number, fromLast: number, toFirst: number, toLast: number];

/** How many of a shard's rows have one window. */
type Tally = [...Window, ...Counts];

/** What a change says, without its subject and path. Many rows share one. */
export interface Line {
  kind: string;
  /** The plural of the kind. */
  kinds: string;
  severity: number;
  rule: string;
  parts: [style: number, text: string][];
  markdown: string;
  notice?: string;
  noticeMarkdown?: string;
  /** The title of the list that a subject's coming or going belongs in. */
  list?: string;
  /** It is about a whole subject that goes. */
  removes?: boolean;
  /** The subject that takes its place, and whether that one is new. */
  successor?: number;
  renamed?: boolean;
  /** Absent if it is about both, or neither. */
  side?: string;
  /** When it touches a resource of a stack. */
  when: Condition["when"];
  /** Equal for lines that are the same change, which may then be folded. */
  key: number;
  /** It is about the name of a nested type. Those are folded whatever their paths and names. */
  typeName?: boolean;
  /** What others in its fold may not say: a default, a successor or the name of a type. */
  detail?: string;
  /** The lines that may stand for a fold: one without the detail, and one about both sides. */
  plain: Line;
  both: Line;
  /** If it is about both sides: the lines for the input alone and the output alone. */
  sides: Line[];
  alsoAt: string[];
  /** Of a rename: how the successor differs. */
  inside: { path: string; line: Line }[];
}

/** A line in a shard refers to paths and to other lines by number. */
interface StoredLine extends Omit<Line, "plain" | "both" | "sides" | "alsoAt" | "inside"> {
  plain: number;
  both: number;
  sides?: number[];
  alsoAt?: number[];
  inside?: [path: number, line: number][];
}

/** The changes of some neighbouring modules. */
interface Shard {
  paths: string[];
  lines: StoredLine[];
  rows: [tally: number, subject: number, path: number, line: number, release: number][];
}

/** One change. */
export interface Row {
  subject: Subject;
  path: string;
  line: Line;
  /** The release that made it. */
  release: Version;
}

/** An upgrade, by the positions of its versions. */
export interface Range {
  from: number;
  to: number;
}

/** A package's place in the site. */
export interface Address {
  /** Its folder, from the current page. */
  folder: string;
  /** The folder of its data. */
  chunks: string;
  /** The chunks of its catalog. */
  where: string;
}

export interface Package extends Catalog, Address {}

/** Returns an item that the data itself refers to. */
export function at<T>(list: readonly T[], index: number | undefined): T {
  const item = list[index ?? -1];
  if (item === undefined) throw new Error("The upgrade data is damaged.");
  return item;
}

async function loadJSON<T>({ chunks }: Address, where: string): Promise<T> {
  return JSON.parse(await loadText(chunks, where, "upgrade"));
}

export async function loadPackage(address: Address): Promise<Package> {
  return { ...(await loadJSON<Catalog>(address, address.where)), ...address };
}

/** Returns the position of a version, or -1. */
export function positionOf(pkg: Catalog, wanted: string): number {
  return pkg.versions.findIndex(({ version }) => version === wanted);
}

export function holds([fromFirst, fromLast, toFirst, toLast]: Window | Tally, { from, to }: Range): boolean {
  return fromFirst <= from && from <= fromLast && toFirst <= to && to <= toLast;
}

/** Counts all the changes of an upgrade without loading them. */
export function countAll(pkg: Catalog, range: Range): Counts {
  const total: Counts = [0, 0, 0];
  for (const tally of pkg.shards.flatMap((shard) => shard.tallies)) {
    if (!holds(tally, range)) continue;
    const [, , , , ...counts] = tally;
    for (const [severity, count] of counts.entries()) total[severity] = at(total, severity) + count;
  }
  return total;
}

export function countBySeverity(rows: { line: Line }[]): Counts {
  const of = (severity: number) => rows.filter((row) => row.line.severity === severity).length;
  return [of(0), of(1), of(2)];
}

/** Returns the changes of an upgrade, in order of subject and path: all, or at least those of some subjects. */
export async function loadRows(pkg: Package, range: Range, subjects?: Subject[]): Promise<Row[]> {
  const wanted = subjects && new Set(subjects.map((subject) => subject.shard));
  const loading = pkg.shards.map(async ({ where, tallies }, number) => {
    const inRange = tallies.map((tally) => holds(tally, range));
    if (!inRange.includes(true) || wanted?.has(number) === false) return [];
    return unpack(pkg, await loadJSON<Shard>(pkg, where), inRange);
  });
  return (await Promise.all(loading)).flat();
}

function unpack(pkg: Catalog, shard: Shard, inRange: boolean[]): Row[] {
  const linked = new Map<number, Line>();
  const lineAt = (number: number): Line => {
    const known = linked.get(number);
    if (known) return known;
    const { plain, both, sides = [], alsoAt = [], inside = [], ...rest } = at(shard.lines, number);
    const line = {
      ...rest,
      sides: sides.map(lineAt),
      alsoAt: alsoAt.map((path) => at(shard.paths, path)),
      inside: inside.map(([path, line]) => ({ path: at(shard.paths, path), line: lineAt(line) })),
    } as Line;
    linked.set(number, line);
    // These may be the line itself.
    line.plain = lineAt(plain);
    line.both = lineAt(both);
    return line;
  };
  return shard.rows
    .filter(([tally]) => inRange[tally])
    .map(([, subject, path, line, release]) => ({
      subject: at(pkg.subjects, subject),
      path: at(shard.paths, path),
      line: lineAt(line),
      release: at(pkg.versions, release),
    }));
}
