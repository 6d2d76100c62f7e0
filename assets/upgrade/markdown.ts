// The net changes as Markdown, for a pull request. Text from the package goes only in code spans.

import { type Data, severities } from "./data";
import { bySubject, commonLine, extent, type Fold, label, oneRelease, type Section } from "./outline";

const listed = 50;

export function code(text: string): string {
  const line = text.replace(/\s+/g, " ").replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD");
  const longest = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  return longest > 0 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

function item(data: Data, fold: Fold, named: boolean): string {
  const [{ subject, path, release, inside }] = fold;
  const line = commonLine(data, fold);
  const words = [
    named && fold.length === 1 && code(subject.name),
    path && code(label(fold)),
    line.markdown,
    fold.length > 1 && extent(fold),
    oneRelease(fold) && `– ${release.version}`,
  ];
  const lines = [`- ${words.filter(Boolean).join(" ")}`];
  if (line.noticeMarkdown) lines.push(`  - ${line.noticeMarkdown}`);
  if (fold.length > 1) {
    const places = named ? bySubject(fold).map(([row]) => row.subject.name) : fold.map((row) => row.path);
    const more = places.length > listed ? ` and ${places.length - listed} more` : "";
    lines.push(`  - ${places.slice(0, listed).map(code).join(", ")}${more}`);
  } else {
    for (const { path, line } of inside) {
      lines.push(`  - ${severities[line.severity]}: ${path && `${code(path)} `}${line.markdown}`);
    }
  }
  return lines.join("\n");
}

/** `opening` is paragraphs that are Markdown already. */
export function toMarkdown(data: Data, opening: string[], sections: Section[]): string {
  const paragraphs = [...opening];
  for (const { title, count, blocks } of sections) {
    paragraphs.push(`### ${title} (${count})`);
    for (const { title, subject, folds } of blocks) {
      paragraphs.push(
        `#### ${subject ? code(title) : title}`,
        folds.map((fold) => item(data, fold, !subject)).join("\n"),
      );
    }
  }
  return `${paragraphs.join("\n\n")}\n`;
}
