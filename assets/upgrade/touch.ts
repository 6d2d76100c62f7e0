// Says whether a change touches a resource of a stack. It is the twin of internal/project/stack/touch.go,
// which gives the reasons and makes the conditions.

import { fold } from "../lib/match";
import { segments } from "../lib/names";
import type { Input, Resource } from "./stack";

export interface Condition {
  when: "always" | "used" | "set" | "unset" | "defaulted";
  /** Of an input: its path, and the others to its type. */
  paths?: string[];
}

type When = Condition["when"];

/** Whether the change certainly or possibly touches the resource. */
export function meets(resource: Resource, { when, paths = [] }: Condition): boolean {
  if (when === "always") return true;
  if (when === "used") return !resource.isDefault;
  if (resource.external) return false;
  return paths.some((path) => {
    const parents = keysOf(path);
    const leaf = parents.pop() ?? "";
    const parent = parents.at(-1);
    if (meetsAt(resource.inputs, parents, leaf, when)) return true;
    return parent !== undefined && meetsUnder(resource.inputs, parent, leaf, when);
  });
}

/** The folded keys along a path, in which a key is in quotes if it holds a dot. */
function keysOf(path: string): string[] {
  return segments(path).map((segment) => fold(segment.replace(/^"|"$/g, "")));
}

/** Judges the property `leaf` of the object that lies exactly at the path `parents`. */
function meetsAt(input: Input, parents: string[], leaf: string, when: When): boolean {
  const [first, ...rest] = parents;
  if (input.hidden) return true;
  if (first === undefined) return meetsHere(input, leaf, when);
  const child = input.keys.get(first);
  return child !== undefined && meetsAt(child, rest, leaf, when);
}

/** Judges the property `leaf` of every object that is set under the name `parent`, at any depth. */
function meetsUnder(input: Input, parent: string, leaf: string, when: When): boolean {
  return [...input.keys].some(
    ([key, child]) =>
      (key === parent && meetsHereOrInMap(child, leaf, when)) || meetsUnder(child, parent, leaf, when),
  );
}

function meetsHereOrInMap(input: Input, leaf: string, when: When): boolean {
  if (input.hidden || meetsHere(input, leaf, when)) return true;
  const entries = [...input.keys.values()];
  const couldBeMap = entries.every((entry) => entry.objects > 0 || entry.hidden);
  return when === "set" && couldBeMap && entries.some((entry) => meetsHereOrInMap(entry, leaf, when));
}

function meetsHere(input: Input, leaf: string, when: When): boolean {
  const times = input.keys.get(leaf)?.times ?? 0;
  if (when === "set") return times > 0;
  return times < input.objects || (when === "defaulted" && times > 0);
}
