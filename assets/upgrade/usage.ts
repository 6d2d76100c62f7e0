// What a stack says about one package.

import { unique } from "../lib/lists";
import { type Catalog, positionOf } from "./data";
import type { Question } from "./question";
import { indexOf } from "./selection";
import { providerOf, providerPrefix, type Resource, type Stack } from "./stack";

/** Returns the stack's resources of the package's providers, whether or not the package knows them. */
export function resourcesOf(providers: string[], stack: Stack): Resource[] {
  return stack.resources.filter(({ type }) => providers.includes(providerOf(type)));
}

/**
 * Returns the question that a stack asks, or nothing if it does not use the package. `to` is kept if it
 * is newer than the stack.
 */
export function questionOf(pkg: Catalog, stack: Stack, to: string): Partial<Question> | undefined {
  const index = indexOf(pkg);
  const mine = new Set<string>();
  for (const { type, custom } of resourcesOf(pkg.providers, stack)) {
    const found = index.byType(type);
    // A component may be the program's own. An unknown custom resource stays, and is asked about.
    if (found.length > 0 || custom) mine.add(type);
  }
  if (mine.size === 0) return undefined;
  const versions = pkg.providers.flatMap((provider) => stack.versions.get(providerPrefix + provider) ?? []);
  const from = unique(versions).join(",");
  const isAhead = versions.every((version) => positionOf(pkg, version) < positionOf(pkg, to));
  const latest = pkg.versions.at(-1)?.version ?? to;
  return { from, to: isAhead ? to : latest, mine: [...mine].sort(), narrowed: true, stack };
}
