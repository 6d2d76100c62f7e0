// Answers a question about one package: which changes concern the reader, and what to say of them.

import { plural } from "../lib/numbers";
import {
  at,
  BREAKING,
  countAll,
  countBySeverity,
  holds,
  loadRows,
  type Package,
  positionOf,
  type Range,
  type Row,
} from "./data";
import { type Notes, notesIn } from "./notes";
import { type Obstacle, obstacle, unknownObstacle, versionObstacle } from "./obstacle";
import type { Question } from "./question";
import { manifest, Selection, stageAt } from "./selection";
import { verdictOf } from "./verdict";

export interface Answer {
  rows: Row[];
  verdict: string;
  /** Which releases it covers, and what it leaves out. */
  scope: string;
  /** The names of the subjects that it is narrowed to. */
  selected: string[];
  cautions: string[];
  notes: Notes;
}

export async function answer(pkg: Package, question: Question): Promise<Answer | Obstacle> {
  const inTheWay = versionObstacle(pkg, question);
  if (inTheWay) return inTheWay;
  const range = { from: positionOf(pkg, question.from), to: positionOf(pkg, question.to) };
  const cautions = unread(pkg, range);
  const notes = notesIn(pkg, range);
  const within = (what: string) => (cautions.length > 0 ? `what could be read of ${what}` : what);
  let scope = `Over ${plural(range.to - range.from, "release")}, without docs changes.`;

  if (!question.narrowed || question.mine.length === 0) {
    const rows = await loadRows(pkg, range);
    const verdict = verdictOf(
      countBySeverity(rows),
      within(pkg.dialect === "pulumi" ? "the SDK" : "the API"),
    );
    return { rows, verdict, scope, selected: [], cautions, notes };
  }

  const selection = new Selection(pkg, range, question.mine, question.stack);
  if (selection.unknown.length > 0) return unknownObstacle(pkg, question, selection.unknown);
  if (selection.chosen.size === 0) return obstacle("The stack has no resource that either version knows.");
  const rows = selection.narrow(await loadRows(pkg, range, selection.candidates()));
  const counts = countBySeverity(rows);
  const elsewhere = countAll(pkg, range)[BREAKING] - counts[BREAKING];
  const noun = [...selection.chosen.values()].every((kind) => kind === "resource") ? "resource" : "name";
  const verdict = verdictOf(counts, within(`your ${plural(selection.chosen.size, noun)}`), elsewhere);
  if (selection.deployed.size > 0) {
    scope += " Inputs that the stack does not set count as elsewhere. A stack does not record functions.";
  }
  const selected = [...selection.chosen.keys()].map(({ name }) => name).sort();
  return { rows, verdict, scope, selected, cautions, notes };
}

/** Returns a sentence on each thing that was not compared. */
function unread(pkg: Package, range: Range): string[] {
  const from = at(pkg.versions, range.from);
  const to = at(pkg.versions, range.to);
  const problems = new Set([...(from.problems ?? []), ...(to.problems ?? [])]);
  const sentences = [...problems].map(
    (problem) => `Could not be read, so changes there are not listed: ${problem}`,
  );
  for (const end of [range.from, range.to]) {
    if (pkg.subjects.some((subject) => subject.name !== manifest && stageAt(subject, end))) continue;
    sentences.push(`No type declarations were found in ${at(pkg.versions, end).version}.`);
  }
  const skipped = pkg.subjects.filter(({ tooFar = [] }) => tooFar.some((window) => holds(window, range)));
  if (skipped.length > 0) {
    const names = skipped.map(({ name }) => name).join(", ");
    const command = `gen diff ${pkg.package} ${from.version} ${to.version}`;
    sentences.push(
      `Changed too often in this range to be compared here: ${names}. For that, run: ${command}`,
    );
  }
  return sentences;
}
