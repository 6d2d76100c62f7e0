// The notes of the releases that an upgrade takes in, as internal/render/report lists them for gen diff.

import { el } from "../lib/dom";
import { plural } from "../lib/numbers";
import type { Note, Package, Range, Version } from "./data";

interface ReleaseNote extends Note {
  release: Version;
}

export interface Notes {
  /** Those that get a line: the owner's, then the maintainers', each newest first. */
  listed: ReleaseNote[];
  others: ReleaseNote[];
}

/** How many of the maintainers' notes get a line. Weighty ones, such as those about security, are preferred. */
const MAX_LISTED = 10;

export function notesIn(pkg: Package, { from, to }: Range): Notes {
  const releases = pkg.versions.slice(from + 1, to + 1).reverse();
  const all = releases.flatMap((release) => (release.notes ?? []).map((note) => ({ ...note, release })));
  const theirs = all.filter((note) => !note.owner);
  const byWeight = [...theirs.filter((note) => note.weighty), ...theirs.filter((note) => !note.weighty)];
  const picked = new Set(byWeight.slice(0, MAX_LISTED));
  return {
    listed: [...all.filter((note) => note.owner), ...theirs.filter((note) => picked.has(note))],
    others: theirs.filter((note) => !picked.has(note)),
  };
}

export function showNotes(pkg: Package, { listed, others }: Notes): HTMLElement[] {
  if (listed.length === 0) return [];
  const item = ({ release, owner, label, summary }: ReleaseNote) => {
    const href = `${pkg.folder}${release.page}.html#${owner ? "notes" : "release-notes"}`;
    return el("li", {}, el("a", { href }, label), `: ${summary}`);
  };
  const list = (notes: ReleaseNote[]) => el("ul", {}, ...notes.map(item));
  const shown: HTMLElement[] = [el(pkg.folder ? "h3" : "h2", {}, "Release notes"), list(listed)];
  if (others.length > 0) {
    shown.push(el("details", {}, el("summary", {}, plural(others.length, "more release")), list(others)));
  }
  return shown;
}
