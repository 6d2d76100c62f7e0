// Groups rows for reading. It is the twin of internal/changelog/sections.go and fold.go, and groups by
// the keys that they make.

import { groupBy } from "../lib/lists";
import { segments } from "../lib/names";
import { formatNumber, plural } from "../lib/numbers";
import type { Layout, Line, Row, Subject } from "./data";

/** One row, or the same change in many places. */
export type Fold = [Row, ...Row[]];

export interface Block {
  title: string;
  /** Absent where the block is about several. */
  subject?: Subject;
  /** How many subjects a list has. */
  listed?: number;
  folds: Fold[];
}

export interface Section {
  severity: number;
  title: string;
  count: number;
  blocks: Block[];
}

/** Makes a fold of the rows of each key. */
function foldBy(rows: Row[], keyOf: (row: Row) => unknown): Fold[] {
  return [...groupBy(rows, keyOf).values()] as Fold[];
}

/** Joins each run of at least `least` neighbours that belong together. */
function joinRuns(folds: Fold[], least: number, together: (a: Fold, b: Fold) => boolean): Fold[] {
  const runs: Fold[][] = [];
  for (const fold of folds) {
    const run = runs.at(-1) ?? [];
    const last = run.at(-1);
    if (last && together(last, fold)) run.push(fold);
    else runs.push([fold]);
  }
  return runs.flatMap((run) => (run.length >= least ? [run.flat() as Fold] : run));
}

export const bySubject = (rows: Row[]): Fold[] => foldBy(rows, (row) => row.subject);

const parentOf = (path: string): string => segments(path).slice(0, -1).join(".");

/** Equal for the same change to properties of the same name. */
function pathKey({ path, line }: Row): unknown {
  if (line.typeName) return line.key;
  return `${line.key} ${line.kind === "package" ? path : segments(path).at(-1)}`;
}

/** Like pathKey, but the parents must have one name too. A change to a whole subject is never shared. */
function sharedKey({ subject, path, line }: Row): unknown {
  if (line.typeName) return line.key;
  return path ? `${line.key} ${segments(path).slice(-2).join(".")}` : subject;
}

function topModule({ subject, line }: Row): string {
  const modules = segments(subject.name).slice(0, line.kind === "method" ? -2 : -1);
  return modules[0] ?? "";
}

/** The rows must be in order of subject and path. */
export function outline(layout: Layout, rows: Row[]): Section[] {
  return layout.sections.flatMap((title, severity) => {
    const all = rows.filter((row) => row.line.severity === severity);
    const listed = all.filter((row) => row.line.list);
    const unlisted = all.filter((row) => !row.line.list);
    const shared = foldBy(unlisted, sharedKey)
      .filter((fold) => bySubject(fold).length >= layout.manySubjects)
      .sort((a, b) => b.length - a.length);
    const taken = new Set(shared.flat());
    const own = unlisted.filter((row) => !taken.has(row));
    const blocks = [
      ...lists(layout, listed),
      ...(shared.length > 0 ? [{ title: "In many places", folds: shared }] : []),
      ...subjectBlocks(layout, own),
    ];
    return all.length > 0 ? [{ severity, title, count: all.length, blocks }] : [];
  });
}

function byKind({ kinds }: Layout): (a: Fold, b: Fold) => number {
  return ([a], [b]) => kinds.indexOf(a.line.kind) - kinds.indexOf(b.line.kind);
}

function lists(layout: Layout, rows: Row[]): Block[] {
  const titleOf = ([row]: Fold) => row.line.list ?? "";
  const sameModule = ([a]: Fold, [b]: Fold) => topModule(a) !== "" && topModule(a) === topModule(b);
  return foldBy(rows, (row) => row.line.list)
    .sort((a, b) => byKind(layout)(a, b) || titleOf(a).localeCompare(titleOf(b), "en"))
    .map((list) => {
      const single = list.map((row): Fold => [row]);
      const folds =
        list.length > layout.longList ? joinRuns(single, layout.manySubjects, sameModule) : single;
      return { title: titleOf(list), listed: list.length, folds };
    });
}

function subjectBlocks(layout: Layout, rows: Row[]): Block[] {
  return bySubject(rows)
    .sort(byKind(layout))
    .map((own) => ({ title: own[0].subject.name, subject: own[0].subject, folds: foldPaths(layout, own) }));
}

function foldPaths(layout: Layout, rows: Row[]): Fold[] {
  const sameKey = groupBy(rows, pathKey) as Map<unknown, Fold>;
  const folds = rows.flatMap((row): Fold[] => {
    const fold = sameKey.get(pathKey(row)) ?? [row];
    if (fold.length < layout.manyPaths) return [[row]];
    return fold[0] === row ? [fold] : [];
  });
  return joinRuns(folds, layout.manySiblings, areSiblings);
}

/** Whether two single rows are the same change to properties of one nested object. */
function areSiblings(a: Fold, b: Fold): boolean {
  if (a.length + b.length > 2 || a[0].line.plain !== b[0].line.plain) return false;
  const parent = parentOf(a[0].path);
  return parent !== "" && parent === parentOf(b[0].path);
}

/** Whether the fold is the subjects of one module that came or went. */
const isModule = (fold: Fold): boolean => fold.length > 1 && fold[0].line.list !== undefined;

/** Whether the fold is nested types that lost their names. */
const isTypeNames = (fold: Fold): boolean => fold.length > 1 && fold[0].line.typeName === true;

/** Returns a name such as compute.v*.Disk if the fold holds only the dated versions of one subject. */
function variantsName(fold: Fold): string | undefined {
  const undated = ({ subject }: Row) => subject.name.replace(/\.v2\d{7}[a-z]*\./g, ".v*.");
  const name = undated(fold[0]);
  return fold.every((row) => undated(row) === name) ? name : undefined;
}

/** The path that a fold's rows share: all of it, its end, or its start. */
export function label(fold: Fold): string {
  const [first] = fold;
  if (isModule(fold)) return variantsName(fold) ?? `${topModule(first)}.*`;
  if (isTypeNames(fold)) return "";
  if (fold.every(({ path }) => path === first.path)) return first.path;
  const shared = (end: string) => fold.every(({ path }) => path === end || path.endsWith(`.${end}`));
  const tail = segments(first.path);
  while (tail.length > 0 && !shared(tail.join("."))) tail.shift();
  return tail.length > 0 ? `…${tail.join(".")}` : `${parentOf(first.path)}.*`;
}

/** The line that is true of all of a fold's rows. */
export function commonLine(fold: Fold): Line {
  const [{ line }] = fold;
  const oneSide = fold.every((row) => row.line.side === line.side);
  const oneDetail = !isTypeNames(fold) && fold.every((row) => row.line.detail === line.detail);
  let common = oneDetail ? line : line.plain;
  if (!oneSide) common = common.both;
  if (isTypeNames(fold)) {
    common = {
      ...common,
      parts: [[0, "a property"], ...common.parts],
      markdown: `a property ${common.markdown}`,
    };
  }
  const sameNotice = fold.every((row) => row.line.notice === line.notice);
  return sameNotice ? common : { ...common, notice: undefined, noticeMarkdown: undefined };
}

/** Says where a fold of several rows applies. */
export function extent(fold: Fold): string {
  const subjects = bySubject(fold).length;
  if (subjects === 1) return `at ${plural(fold.length, "path")}`;
  const counted = `${formatNumber(subjects)} ${fold[0].line.kinds}`;
  return isModule(fold) ? `(${counted})` : `in ${counted}`;
}

/** Whether all of a fold's rows were made by one release. */
export const oneRelease = (fold: Fold): boolean => fold.every((row) => row.release === fold[0].release);
