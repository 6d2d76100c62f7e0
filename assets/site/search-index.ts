// Loads the search data that internal/render/site/search.go writes, and finds the best matches in it.

import { loadText } from "../lib/chunk";

interface Listed {
  name: string;
  folder: string;
  where: string;
}

interface Data {
  versions: { version: string; page: string; date: string }[];
  subjects: { kind: string; name: string; token: string; page: string; state?: string }[];
  names: string[];
  parents: string[];
  /** For each name, three numbers per property: its subject, its parent, and the version that added it or -1. */
  props: number[][];
}

export interface PackageIndex extends Listed, Data {
  lowerNames: string[];
  lowerSubjects: { leaf: string; name: string; token: string }[];
}

export interface Hit {
  title: string;
  about: string;
  /** From the site's root. */
  url: string;
}

export async function loadIndex(root: string): Promise<PackageIndex[]> {
  const packages: Listed[] = JSON.parse(await loadText(root, "search", "packages"));
  return Promise.all(
    packages.map(async (listed) => {
      const data: Data = JSON.parse(await loadText(`${root}${listed.folder}data/`, listed.where, "search"));
      const lowerSubjects = data.subjects.map(({ name, token }) => ({
        leaf: name.slice(name.lastIndexOf(".") + 1).toLowerCase(),
        name: name.toLowerCase(),
        token: token.toLowerCase(),
      }));
      return { ...listed, ...data, lowerSubjects, lowerNames: data.names.map((name) => name.toLowerCase()) };
    }),
  );
}

const maxHits = 30;

/** Keeps the first hits of each rank, so that a query which matches everything stays cheap. */
class Ranking {
  private readonly ranks: Hit[][] = [];

  isFull(rank: number): boolean {
    return (this.ranks[rank]?.length ?? 0) >= maxHits;
  }

  add(rank: number, hit: () => Hit): void {
    if (this.isFull(rank)) return;
    this.ranks[rank] ??= [];
    this.ranks[rank].push(hit());
  }

  best(): Hit[] {
    return this.ranks.flat().slice(0, maxHits);
  }
}

// A rank is a fit plus a kind; the lowest comes first. Any resource that starts with the word beats
// a property that is the word.
const fits = { whole: 0, start: 4, inside: 8, none: -1 };
const kinds = { package: 0, version: 0, resource: 1, function: 2, gone: 3, property: 7, nested: 8 };

function fit(text: string, word: string): number {
  const at = text.indexOf(word);
  if (at < 0) return fits.none;
  if (at > 0) return fits.inside;
  return text.length === word.length ? fits.whole : fits.start;
}

/** The last word is what is sought, and any before it say where. `here` is the path of this page. */
export function search(index: PackageIndex[], query: string, here: string): Hit[] {
  const words = query.toLowerCase().split(/\s+/);
  const word = words.pop() ?? "";
  const ranking = new Ranking();
  const isHere = (pkg: PackageIndex) => Number(here.includes(`/${pkg.folder}`));
  for (const pkg of [...index].sort((a, b) => isHere(b) - isHere(a))) {
    const name = pkg.name.toLowerCase();
    const context = words.filter((other) => !name.includes(other));
    if (context.length === 0) findReleases(pkg, word, ranking);
    findSubjects(pkg, word, context, ranking);
    findProperties(pkg, word, context, ranking);
  }
  return ranking.best();
}

function findReleases(pkg: PackageIndex, word: string, ranking: Ranking): void {
  const name = pkg.name.toLowerCase();
  if (name.includes(word)) {
    const rank = Math.max(fit(name.slice(name.indexOf("/") + 1), word), fits.whole) + kinds.package;
    ranking.add(rank, () => ({ title: pkg.name, about: "package", url: `${pkg.folder}index.html` }));
  }
  const [, of = "", number = ""] = /^(?:(.+)@)?v?(\d.*)$/.exec(word) ?? [];
  if (!number || !name.includes(of)) return;
  for (const { version, page, date } of pkg.versions) {
    if (!version.toLowerCase().startsWith(number)) continue;
    ranking.add(fit(version.toLowerCase(), number) + kinds.version, () => ({
      title: `${pkg.name} ${version}`,
      about: ["release", date].filter(Boolean).join(" · "),
      url: `${pkg.folder}${page}.html`,
    }));
  }
}

function findSubjects(pkg: PackageIndex, word: string, context: string[], ranking: Ranking): void {
  for (const [i, { leaf, name, token }] of pkg.lowerSubjects.entries()) {
    // Code names a resource with its package in front: aws.s3.Bucket.
    const whole = name === word || token === word || (name.includes(".") && word.endsWith(`.${name}`));
    let rank = whole ? fits.whole : fit(leaf, word);
    if (rank === fits.none) rank = fit(name, word);
    if (rank === fits.none && word.includes(":")) rank = fit(token, word);
    const subject = pkg.subjects[i];
    if (rank === fits.none || !subject || !context.every((other) => name.includes(other))) continue;
    const kind = subject.kind === "resource" ? kinds.resource : kinds.function;
    ranking.add(rank + (subject.state === "removed" ? kinds.gone : kind), () => ({
      title: subject.name,
      about: [subject.kind, subject.state, pkg.name].filter(Boolean).join(" · "),
      url: `${pkg.folder}${subject.page}.html`,
    }));
  }
}

function findProperties(pkg: PackageIndex, path: string, words: string[], ranking: Ranking): void {
  const segments = path.split(".");
  // Providers' own docs spell properties in snake case.
  const word = segments.pop()?.replace(/(?<=.)_/g, "");
  const context = [...words, ...segments];
  if (!word) return;
  for (const [i, name] of pkg.lowerNames.entries()) {
    const rank = fit(name.includes("_") ? name.replace(/(?<=.)_/g, "") : name, word);
    if (rank === fits.none || ranking.isFull(rank + kinds.property)) continue;
    const rows = pkg.props[i] ?? [];
    for (let at = 0; at < rows.length; at += 3) {
      const number = rows[at] ?? 0;
      const subject = pkg.subjects[number];
      const parent = pkg.parents[rows[at + 1] ?? 0] ?? "";
      const fitsContext = (other: string) =>
        pkg.lowerSubjects[number]?.name.includes(other) || parent.toLowerCase().includes(other);
      if (!subject || !context.every(fitsContext)) continue;
      ranking.add(rank + (parent || subject.kind !== "resource" ? kinds.nested : kinds.property), () => {
        const full = `${parent}${parent && "."}${pkg.names[i]}`;
        const since = pkg.versions[rows[at + 2] ?? -1]?.version;
        return {
          title: `${subject.name} › ${full}`,
          about: ["property", since && `added in ${since}`, pkg.name].filter(Boolean).join(" · "),
          url: `${pkg.folder}${subject.page}.html#p-${encodeURIComponent(full)}`,
        };
      });
    }
  }
}
