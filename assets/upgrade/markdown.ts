// An answer as Markdown, for a pull request. Text from the package goes only in code spans, or comes
// escaped from the build.

import { unique } from "../lib/lists";
import { formatNumber } from "../lib/numbers";
import type { Answer } from "./answer";
import { BREAKING, severities } from "./data";
import {
  type Block,
  bySubject,
  commonLine,
  extent,
  type Fold,
  label,
  oneRelease,
  type Section,
} from "./outline";
import { countOf } from "./verdict";

interface Title {
  package: string;
  from: string;
  to: string;
  /** Of the page that shows the same. */
  address?: string;
}

/** How many names a list has, unless they are those of a breaking change, which are all given. */
const MAX_NAMES = 50;

function code(text: string): string {
  const line = text.replace(/\s+/g, " ").replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD");
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return longest > 0 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

function codeList(names: string[], most: number): string {
  const more = names.length > most ? ` and ${formatNumber(names.length - most)} more` : "";
  return names.slice(0, most).map(code).join(", ") + more;
}

function item(fold: Fold, block: Block): string {
  const [{ subject, release }] = fold;
  const line = commonLine(fold);
  const words = [
    !block.subject && fold.length === 1 && code(subject.name),
    label(fold) && code(label(fold)),
    line.markdown,
    fold.length > 1 && extent(fold),
    oneRelease(fold) && `– ${release.version}`,
  ];
  const details = line.noticeMarkdown ? [line.noticeMarkdown] : [];
  if (fold.length > 1) {
    const places = block.subject
      ? fold.map((row) => row.path)
      : bySubject(fold).map(([row]) => row.subject.name);
    details.push(codeList(places, line.severity === BREAKING ? places.length : MAX_NAMES));
  } else {
    for (const { path, line } of fold[0].line.inside) {
      details.push(`${severities[line.severity]}: ${path && `${code(path)} `}${line.markdown}`);
    }
  }
  return [`- ${words.filter(Boolean).join(" ")}`, ...details].join("\n  - ");
}

const sectionHeading = ({ title, count }: Section) => `### ${title} (${formatNumber(count)})`;

function inFull(section: Section): string[] {
  const blocks = section.blocks.flatMap((block) => [
    `#### ${block.subject ? code(block.title) : block.title}`,
    block.folds.map((fold) => item(fold, block)).join("\n"),
  ]);
  return [sectionHeading(section), ...blocks];
}

/** Returns the section's rows by subject, in the order of their names. */
function subjectsOf(section: Section): Fold[] {
  const rows = section.blocks.flatMap((block) => block.folds.flat());
  return bySubject(rows).sort(([a], [b]) => a.subject.name.localeCompare(b.subject.name, "en"));
}

/** Gives each subject one line, which names its properties without saying what happened to them. */
function asPaths(section: Section): string[] {
  const lines = subjectsOf(section).map((rows) => {
    const words = rows.map(({ path, line }) => (path ? code(path) : line.markdown));
    return `- ${code(rows[0].subject.name)}: ${unique(words).join(", ")}`;
  });
  return [sectionHeading(section), lines.join("\n")];
}

function asNames(section: Section, most: number): string[] {
  const names = subjectsOf(section).map(([row]) => row.subject.name);
  return [sectionHeading(section), codeList(names, most)];
}

/** Yields ever shorter ways to give the sections, each with what it leaves out. Breaking names go last. */
function* shortenings(sections: Section[]): Generator<[paragraphs: string[], leftOut: string[]]> {
  const counted = ({ severity, count }: Section) => countOf(severity, count);
  for (let kept = sections.length; kept > 0; kept--) {
    yield [sections.slice(0, kept).flatMap(inFull), sections.slice(kept).map(counted)];
  }
  const [first, ...rest] = sections;
  if (!first) return;
  yield [asPaths(first), ["what happened to each property", ...rest.map(counted)]];
  for (let most = subjectsOf(first).length; most > 0; most = Math.floor(most * 0.9)) {
    yield [asNames(first, most), ["the properties", ...rest.map(counted)]];
  }
}

function opening(title: Title, { verdict, scope, selected, cautions }: Answer): string[] {
  const address = title.address?.replaceAll("(", "%28").replaceAll(")", "%29");
  return [
    `## ${code(title.package)} ${title.from} → ${title.to}`,
    verdict,
    ...(selected.length > 0 ? [`Selected: ${codeList(selected, MAX_NAMES)}.`] : []),
    address ? `${scope} [See them on the upgrade page](${address}).` : scope,
    ...cautions.map((text) => `> ${code(text)}`),
  ];
}

function releaseNotes({ notes: { listed, others } }: Answer): string[] {
  if (listed.length === 0) return [];
  const items = listed.map(({ markdown }) => `- ${markdown}`);
  const versions = others.map(({ label }) => label);
  if (versions.length > 0) items.push(`- Also: ${codeList(versions, MAX_NAMES)}`);
  return ["### Release notes", items.join("\n")];
}

/** Returns all that is listed, and as much of it as fits in `maxBytes`. */
export function toMarkdown(title: Title, answer: Answer, sections: Section[], maxBytes: number) {
  const write = (paragraphs: string[]) => `${[...opening(title, answer), ...paragraphs].join("\n\n")}\n`;
  const fits = (text: string) => text.length <= maxBytes && new TextEncoder().encode(text).length <= maxBytes;
  const changes = sections.flatMap(inFull);
  const notes = releaseNotes(answer);
  const whole = write([...changes, ...notes]);
  if (fits(whole)) return { whole, fitted: whole };
  const alsoLeftOut = notes.length > 0 ? ["release notes"] : [];
  for (const [paragraphs, leftOut] of shortenings(sections)) {
    const fitted = write([...paragraphs, `_Left out to fit: ${[...leftOut, ...alsoLeftOut].join(", ")}._`]);
    if (fits(fitted)) return { whole, fitted };
  }
  return { whole, fitted: write(["_Left out to fit: all changes._"]) };
}
