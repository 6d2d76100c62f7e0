// Finds properties and methods, those that are gone too.

import type { Note, Package, Props, Subject } from "./data";
import type { Owner, Query } from "./query";
import { about, type Fit, type Hit, placeOf, type Ranking } from "./ranking";

/** One shard of a package, with the subjects in it that the query names before the property. */
export interface Scope {
  pkg: Package;
  query: Query;
  subjects: Subject[];
  owners: Map<Subject, Owner>;
}

export function scopeOf(pkg: Package, query: Query, subjects: Subject[]): Scope {
  const owners = new Map<Subject, Owner>();
  for (const subject of subjects) {
    const owner = query.owners.find(({ name }) => name.isWhole(subject));
    if (owner) owners.set(subject, owner);
  }
  return { pkg, query, subjects, owners };
}

/** With `onlyOwn`, it leaves out the subjects that the query does not name. */
export function findProperties(scope: Scope, props: Props, onlyOwn: boolean, ranking: Ranking): void {
  const { pkg, query, subjects, owners } = scope;
  for (const [i, name] of props.foldedNames.entries()) {
    const place = placeOf(query.property, name);
    if (!place) continue;
    for (const { subject, parent, note, path } of rowsOf(props, subjects, i)) {
      const isOwn = owners.get(subject)?.parents.every((word) => parent.includes(word));
      const holds = (word: string) => subject.folded.includes(word) || parent.includes(word);
      if (!isOwn && (onlyOwn || !query.propertyContext.every(holds))) continue;
      const fit: Fit = isOwn ? `${place} own property` : `${place} property`;
      ranking.add(fit, orderOf(subject, parent, note), () => hitOf(pkg, subject, path(), note));
    }
  }
}

/**
 * Finds the removed `loggings` for the query "s3.Bucket loggings.targetBucket". The data lists a removed
 * property, but not those that were inside it.
 */
export function findLostParents(scope: Scope, props: Props, ranking: Ranking): void {
  const { pkg, subjects, owners } = scope;
  const sought = new Set([...owners.values()].flatMap((owner) => owner.parents));
  for (const [i, name] of props.foldedNames.entries()) {
    if (!sought.has(name)) continue;
    for (const { subject, parent, note, path } of rowsOf(props, subjects, i)) {
      const folded = parent ? `${parent}.${name}.` : `${name}.`;
      const asked = `${owners.get(subject)?.parents.join(".")}.`;
      if (note.removed && asked.startsWith(folded)) {
        ranking.add("inside own property", 0, () => hitOf(pkg, subject, path(), note));
      }
    }
  }
}

/** Yields the properties that have the name at `index`. `parent` is folded. */
function* rowsOf(props: Props, subjects: Subject[], index: number) {
  const rows = props.rows[index] ?? [];
  for (let at = 0; at < rows.length; at += 3) {
    const subject = subjects[rows[at] ?? 0];
    const parentAt = rows[at + 1] ?? 0;
    const note = props.notes[rows[at + 2] ?? 0];
    const path = () => [props.parents[parentAt], props.names[index]].filter(Boolean).join(".");
    if (subject && note) yield { subject, parent: props.foldedParents[parentAt] ?? "", note, path };
  }
}

/** The top level comes before what is nested, a resource before the rest, and what is there before what went. */
function orderOf(subject: Subject, parent: string, note: Note): number {
  const isMain = (subject.kind === "resource" || subject.kind === "class") && subject.state !== "removed";
  return (parent ? 4 : 0) + (isMain ? 0 : 2) + (note.removed ? 1 : 0);
}

/** A resource or a provider's function has only properties. A member of anything else may be a method. */
function nounFor({ kind, tokens }: Subject): string {
  return kind === "resource" || tokens ? "property" : "member";
}

function hitOf(pkg: Package, subject: Subject, path: string, note: Note): Hit {
  const page = `${pkg.folder}${subject.page}.html`;
  const title = `${subject.name} › ${path}`;
  const kind = note.method ? "method" : nounFor(subject);
  if (note.removed) {
    // Only the history has it now. The filter brings it out of any list that it is folded into.
    const url = `${page}?q=${encodeURIComponent(path)}#history`;
    return { title, about: about(kind, `removed in ${note.removed}`, pkg.name), url };
  }
  const url = `${page}#${note.method ? "m" : "p"}-${encodeURIComponent(path)}`;
  return { title, about: about(kind, note.since && `added in ${note.since}`, pkg.name), url };
}
