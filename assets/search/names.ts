// Finds packages, releases and subjects.

import { fold } from "../lib/match";
import type { Package, Release, Subject } from "./data";
import type { Query } from "./query";
import { about, type Fit, placeOf, type Ranking } from "./ranking";

export function findPackage(pkg: Package, query: Query, ranking: Ranking): void {
  const word = fold(query.word).replace(/\.$/, "");
  const name = fold(pkg.name);
  if (query.context.length > 0 || word === "" || !name.includes(word)) return;
  const place = placeOf(word, name.slice(name.indexOf("/") + 1));
  const fit: Fit = word === name || place === "whole" ? "full name" : `${place ?? "inside"} name`;
  ranking.add(fit, 0, () => ({ title: pkg.name, about: "package", url: `${pkg.folder}index.html` }));
}

/** Takes "3.15", "v3.15" and "openstack@3.15". */
export function findReleases(pkg: Package, releases: Release[], query: Query, ranking: Ranking): void {
  const [, of = "", number] = /^(?:(.+)@)?v?(\d.*)$/.exec(query.word.toLowerCase()) ?? [];
  if (!number || query.context.length > 0 || !pkg.name.toLowerCase().includes(of)) return;
  for (const { version, page, date } of releases) {
    const place = placeOf(number, version.toLowerCase());
    if (!place || place === "inside") continue;
    ranking.add(`${place} name`, 0, () => ({
      title: `${pkg.name} ${version}`,
      about: about("release", date),
      url: `${pkg.folder}${page}.html`,
    }));
  }
}

export function findSubjects(pkg: Package, subjects: Subject[], query: Query, ranking: Ranking): void {
  for (const subject of subjects) {
    if (!query.context.every((word) => subject.folded.includes(word))) continue;
    const fit = fitOf(subject, query);
    if (!fit) continue;
    ranking.add(fit, orderOf(subject), () => ({
      title: subject.name,
      about: about(subject.kind, subject.state, pkg.name),
      url: `${pkg.folder}${subject.page}.html`,
    }));
  }
}

function fitOf(subject: Subject, { name, typeOwner }: Query): Fit | undefined {
  if (name.isFull(subject)) return "full name";
  if (name.isWhole(subject)) return "whole name";
  const parts = name.readings.filter(Boolean);
  if (parts.some((part) => subject.folded.startsWith(`${part}.`))) return "module";
  const isStart = (part: string) => subject.leaf.startsWith(part) || subject.folded.startsWith(part);
  if (parts.some(isStart)) return "start of name";
  // Only a word with a colon is sought inside tokens. A word such as "aws" is in every one of them.
  const isInside = (part: string) =>
    part.includes(":")
      ? subject.spellings.some((spelling) => spelling.includes(part))
      : subject.folded.includes(part);
  if (parts.some(isInside)) return "inside name";
  return typeOwner.isWhole(subject) ? "start of name" : undefined;
}

/** Resources and classes come first, then functions, then other kinds, and last all that was removed. */
function orderOf({ kind, state }: Subject): number {
  const order = { resource: 1, class: 1, function: 2 }[kind] ?? 3;
  return state === "removed" ? order + 3 : order;
}
