// Searches the data that is loaded so far, and says which more the query needs.

import { fold } from "../lib/match";
import type { Package, Part, Props } from "./data";
import { findPackage, findReleases, findSubjects } from "./names";
import { findLostParents, findProperties, type Scope, scopeOf } from "./properties";
import { Query, splitWords } from "./query";
import { type Hit, Ranking } from "./ranking";

export interface Answer {
  hits: Hit[];
  /** What must be loaded before the hits are final. */
  missing: Part<unknown>[];
  /** Whether the first hit will stay first whatever is still missing. */
  firstIsFinal: boolean;
}

interface PropertyShard {
  scope: Scope;
  props: Part<Props>;
}

/** `here` is the path of the page being read. */
export function search(packages: Package[], text: string, here: string): Answer {
  const words = splitWords(text);
  if (words.length === 0) return { hits: [], missing: [], firstIsFinal: true };
  const ranking = new Ranking();
  const missing: Part<unknown>[] = [];
  const shards: PropertyShard[] = [];
  for (const pkg of byPreference(packages, words, here)) {
    const query = new Query(pkg, words);
    findPackage(pkg, query, ranking);
    for (const { names, props } of pkg.shards) {
      if (!names.value) {
        missing.push(names);
        continue;
      }
      findReleases(pkg, names.value.releases, query, ranking);
      findSubjects(pkg, names.value.subjects, query, ranking);
      if (props) shards.push({ scope: scopeOf(pkg, query, names.value.subjects), props });
    }
  }
  // Which properties are worth loading depends on all the names.
  if (missing.length > 0) return { hits: ranking.best(), missing, firstIsFinal: false };

  const isOwned = shards.some(({ scope }) => scope.owners.size > 0);
  const firstIsName = ranking.countBetterThan(isOwned ? "whole own property" : "whole property") > 0;
  // "s3.Bucket acl" asks about that bucket alone, but "rules priority" may be about any subject's rules.
  const onlyOwn = shards.some(({ scope }) => [...scope.owners.values()].some((owner) => owner.isQualified));
  missing.push(...addProperties(shards, onlyOwn, ranking));
  if (onlyOwn && missing.length === 0 && ranking.best().length === 0) {
    // What a class inherits is listed under its base, which tends to have a name like its own.
    missing.push(...addProperties(shards, false, ranking));
  }
  return { hits: ranking.best(), missing, firstIsFinal: firstIsName || missing.length === 0 };
}

/** Searches the shards that could hold one of the best hits, and returns those that are not loaded. */
function addProperties(shards: PropertyShard[], onlyOwn: boolean, ranking: Ranking): Part<Props>[] {
  const wantsOwn = ranking.hasRoomFor("whole own property");
  const wantsOthers = !onlyOwn && ranking.hasRoomFor("whole property");
  const wanted = shards.filter(
    ({ scope }) => (wantsOwn && scope.owners.size > 0) || (wantsOthers && scope.query.property !== ""),
  );
  for (const { scope, props } of wanted) {
    if (!props.value) continue;
    findProperties(scope, props.value, onlyOwn, ranking);
    findLostParents(scope, props.value, ranking);
  }
  return wanted.map(({ props }) => props).filter((props) => !props.value);
}

/** Of equal hits, those of the package that the query starts with come first, then those of this page's. */
function byPreference(packages: Package[], [first = ""]: string[], here: string): Package[] {
  const starts = [first.split(/[.:@]/)[0], first.split("_")[0]].map((start = "") => fold(start));
  const preference = ({ name, folder }: Package) => {
    const isNamed = starts.includes(fold(name.slice(name.indexOf("/") + 1)));
    return 2 * Number(isNamed) + Number(here.includes(`/${folder}`));
  };
  return [...packages].sort((a, b) => preference(b) - preference(a));
}
