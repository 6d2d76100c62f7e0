// The upgrade data that internal/render/site/upgrade.go writes, and the rows that hold for a range.

export interface Version {
  version: string;
  page: string;
  problems?: boolean;
}

export interface Subject {
  kind: string;
  name: string;
  tokens?: string[];
  page?: string;
  /** Other subjects whose users should see this one's changes. */
  for?: number[];
}

/** The styles of the parts of a line, as in internal/changelog/phrase.go. */
export const styleTags = ["span", "code", "var", "b", "small"] as const;
export const severities = ["breaking", "warning", "compatible"] as const;

export interface Line {
  severity: number;
  rule: string;
  parts: [style: number, text: string][];
  markdown: string;
  notice?: string;
  noticeMarkdown?: string;
  /** The title of the list that a subject's coming or going belongs in. */
  list?: string;
  /** The page of the subject that it names. */
  successor?: string;
  /** The line for the same change to an input and an output. */
  both: number;
  /** Absent if it is about both, or neither. */
  side?: string;
}

export interface Data {
  package: string;
  versions: Version[];
  others: Record<string, string>;
  subjects: Subject[];
  paths: string[];
  lines: Line[];
  rows: number[];
  inside: Record<number, [path: number, line: number][]>;
  alsoAt: Record<number, number[]>;
  sections: string[];
  kinds: string[];
  manySubjects: number;
  manyPaths: number;
}

export interface Row {
  id: number;
  subject: Subject;
  path: string;
  line: Line;
  release: Version;
  /** Of a rename: how the successor differs. */
  inside: { path: string; line: Line }[];
  sharedKey: number;
  pathKey: number;
}

const rowWidth = 10;

/** Returns an item that the data itself refers to. */
export function at<T>(list: T[], index: number | undefined): T {
  const item = list[index ?? -1];
  if (item === undefined) throw new Error("The upgrade data is damaged.");
  return item;
}

/** Returns the net changes between two positions in the list of versions. */
export function rowsBetween(data: Data, from: number, to: number): Row[] {
  const rows: Row[] = [];
  for (let start = 0; start < data.rows.length; start += rowWidth) {
    const field = (offset: number) => at(data.rows, start + offset);
    if (from < field(4) || from > field(5) || to < field(6) || to > field(7)) continue;
    rows.push({
      id: start / rowWidth,
      subject: at(data.subjects, field(0)),
      path: at(data.paths, field(1)),
      line: at(data.lines, field(2)),
      release: at(data.versions, field(3)),
      inside: (data.inside[start / rowWidth] ?? []).map(([path, line]) => ({
        path: at(data.paths, path),
        line: at(data.lines, line),
      })),
      sharedKey: field(8),
      pathKey: field(9),
    });
  }
  return rows;
}

/** Returns the subjects with a name or token, in which * stands for anything and case does not matter. */
export function findSubjects(data: Data, glob: string): Subject[] {
  const pieces = glob.toLowerCase().split("*");
  const matches = (candidate: string) => {
    const text = candidate.toLowerCase();
    const [first = "", ...rest] = pieces;
    const last = rest.pop();
    if (last === undefined) return text === first;
    let position = first.length;
    for (const piece of rest) {
      const found = text.indexOf(piece, position);
      if (found < 0) return false;
      position = found + piece.length;
    }
    return text.startsWith(first) && text.slice(position).endsWith(last);
  };
  const exact = data.subjects.filter((subject) => subject.name === glob);
  if (exact.length > 0) return exact;
  return data.subjects.filter((subject) => matches(subject.name) || subject.tokens?.some(matches));
}

/** Returns the rows that concern someone who uses the chosen subjects. */
export function rowsFor(data: Data, rows: Row[], chosen: Set<Subject>): Row[] {
  const concerned = new Set(
    data.subjects.filter((s) => chosen.has(s) || s.for?.some((i) => chosen.has(at(data.subjects, i)))),
  );
  return rows.filter((row) => concerned.has(row.subject));
}
