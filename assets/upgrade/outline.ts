// Groups rows for reading, by the keys that they come with, in the order of a release page.

import { at, type Data, type Line, type Row, type Subject } from "./data";

/** One row, or the same change in many places. */
export type Fold = [Row, ...Row[]];

export interface Block {
  title: string;
  /** Absent where the block is about several. */
  subject?: Subject;
  folds: Fold[];
}

export interface Section {
  severity: number;
  title: string;
  count: number;
  blocks: Block[];
}

function groupBy<Key>(rows: Row[], keyOf: (row: Row) => Key): Map<Key, Fold> {
  const groups = new Map<Key, Fold>();
  for (const row of rows) {
    const group = groups.get(keyOf(row));
    if (group) group.push(row);
    else groups.set(keyOf(row), [row]);
  }
  return groups;
}

export const bySubject = (rows: Row[]): Fold[] => [...groupBy(rows, (row) => row.subject).values()];

export function outline(data: Data, rows: Row[]): Section[] {
  const byKind = (a: Fold, b: Fold) =>
    data.kinds.indexOf(a[0].subject.kind) - data.kinds.indexOf(b[0].subject.kind);
  return data.sections.flatMap((title, severity) => {
    const all = rows.filter((row) => row.line.severity === severity);
    const blocks: Block[] = [];
    const byTitle = (a: Fold, b: Fold) => (a[0].line.list ?? "").localeCompare(b[0].line.list ?? "", "en");
    for (const list of [...groupBy(all, (row) => row.line.list).values()].sort(byTitle).sort(byKind)) {
      if (list[0].line.list) blocks.push({ title: list[0].line.list, folds: list.map((row) => [row]) });
    }
    const rest = all.filter((row) => !row.line.list);
    const shared = [...groupBy(rest, (row) => row.sharedKey).values()]
      .filter((fold) => bySubject(fold).length >= data.manySubjects)
      .sort((a, b) => b.length - a.length);
    if (shared.length > 0) blocks.push({ title: "In many places", folds: shared });

    const taken = new Set(shared.flat());
    for (const own of bySubject(rest.filter((row) => !taken.has(row))).sort(byKind)) {
      const folds = [...groupBy(own, (row) => row.pathKey).values()].flatMap((fold): Fold[] =>
        fold.length >= data.manyPaths ? [fold] : fold.map((row) => [row]),
      );
      blocks.push({ title: own[0].subject.name, subject: own[0].subject, folds });
    }
    return all.length > 0 ? [{ severity, title, count: all.length, blocks }] : [];
  });
}

export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The path that a fold's rows share: all of it, or its end. */
export function label(fold: Fold): string {
  const segments = fold[0].path.split(".");
  const shared = (end: string) => fold.every(({ path }) => path === end || path.endsWith(`.${end}`));
  while (segments.length > 1 && !shared(segments.join("."))) segments.shift();
  const end = segments.join(".");
  return fold.every(({ path }) => path === end) ? end : `…${end}`;
}

/** The line that is true of all of a fold's rows. */
export function commonLine(data: Data, fold: Fold): Line {
  const [{ line }] = fold;
  const common = fold.every((row) => row.line.side === line.side) ? line : at(data.lines, line.both);
  const sameNotice = fold.every((row) => row.line.notice === line.notice);
  return sameNotice ? common : { ...common, notice: undefined, noticeMarkdown: undefined };
}

export function extent(fold: Fold): string {
  const subjects = bySubject(fold).length;
  return subjects > 1 ? `in ${plural(subjects, fold[0].subject.kind)}` : `at ${plural(fold.length, "path")}`;
}

/** Whether all of a fold's rows were made by one release. */
export const oneRelease = (fold: Fold): boolean => fold.every((row) => row.release === fold[0].release);

/** Counts changes by severity, such as "1 breaking change, 2 warnings". */
export function counts(rows: { line: Line }[]): string {
  const parts = ["breaking change", "warning", "compatible change"].flatMap((noun, severity) => {
    const count = rows.filter((row) => row.line.severity === severity).length;
    return count > 0 ? [plural(count, noun)] : [];
  });
  return parts.join(", ");
}

/** Sums up. The provider's own behaviour is not in an SDK, so this never says "safe". */
export function sentence(rows: Row[]): string {
  const breaks = rows.some((row) => row.line.severity === 0);
  return [!breaks && "No breaking changes in the SDK.", rows.length > 0 && `${counts(rows)}.`]
    .filter(Boolean)
    .join(" ");
}
