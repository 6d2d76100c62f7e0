// Why a question cannot be answered as it was asked. The page then shows no result at all, since the
// answer to a nearby question could be taken for an all-clear.

import { type Catalog, positionOf } from "./data";
import type { Question } from "./question";

export interface Obstacle {
  message: string;
  /** Questions that can be asked in its place. */
  offers: { label: string; change: Partial<Question> }[];
}

export const obstacle = (message: string, ...offers: Obstacle["offers"]): Obstacle => ({ message, offers });

/** Orders versions by their numbers. A prerelease comes before the release of the same numbers. */
function compareVersions(a: string, b: string): number {
  const parse = (version: string) => /^(\d+(?:\.\d+)*)(-?)/.exec(version) ?? [];
  const [, aNumbers, aDash = ""] = parse(a);
  const [, bNumbers, bDash = ""] = parse(b);
  if (aNumbers === undefined || bNumbers === undefined) return Number.NaN;
  return aNumbers.localeCompare(bNumbers, "en", { numeric: true }) || bDash.length - aDash.length;
}

/** For a version that the site lacks. It offers a wider range, whose answer covers the one asked about. */
function lacking(pkg: Catalog, question: Question, end: "from" | "to"): Obstacle {
  const wanted = question[end];
  const numbers = pkg.versions.map(({ version }) => version);
  const reason = Object.hasOwn(pkg.others, wanted) ? pkg.others[wanted] : "is not on this site";
  const intro = question.stack && end === "from" ? `The stack is on ${wanted}, which` : `Version ${wanted}`;
  // The address is a stranger's text, so only plain versions go into a command to copy.
  const both = `${question.from} ${question.to}`;
  const canDiff = /^[\w.+-]+ [\w.+-]+$/.test(both) && !reason?.startsWith("is a gap");
  const ending = canDiff ? `, or run: gen diff ${pkg.package} ${both}` : ".";
  const message = `${intro} ${reason}. Choose from ${numbers[0]} to ${numbers.at(-1)}${ending}`;

  const nearest =
    end === "from"
      ? numbers.findLast((version) => compareVersions(version, wanted) <= 0)
      : numbers.find((version) => compareVersions(version, wanted) >= 0);
  if (nearest === undefined) return obstacle(message);
  const label = `Use ${nearest}, the nearest ${end === "from" ? "older" : "newer"} version`;
  return obstacle(message, { label, change: { [end]: nearest } });
}

export function versionObstacle(pkg: Catalog, question: Question): Obstacle | undefined {
  const { from, to, stack } = question;
  if (pkg.versions.length < 2) return obstacle(`This site has no two versions of ${pkg.package} to compare.`);
  if (from === "") {
    const silent = stack ? "The stack" : "The address";
    return obstacle(
      `${silent} does not say which version of ${pkg.package} you are on. Choose it under From.`,
    );
  }
  if (from.includes(",")) {
    const several = from.split(",").sort(compareVersions);
    const offers = several.map((version) => ({ label: `From ${version}`, change: { from: version } }));
    const message = `The stack uses several versions of ${pkg.package}: ${several.join(", ")}.`;
    return obstacle(`${message} Which one are you upgrading from?`, ...offers);
  }
  if (positionOf(pkg, from) < 0) return lacking(pkg, question, "from");
  if (positionOf(pkg, to) < 0) return lacking(pkg, question, "to");
  if (from === to) {
    const isLatest = positionOf(pkg, to) === pkg.versions.length - 1;
    return obstacle(
      `Both versions are ${from}${isLatest ? ", the latest on this site" : ""}, so nothing changes.`,
    );
  }
  if (positionOf(pkg, from) > positionOf(pkg, to)) {
    const swap = { label: `Compare ${to} with ${from}`, change: { from: to, to: from } };
    return obstacle(`${from} is newer than ${to}. Choose the older version first.`, swap);
  }
  return undefined;
}

/** For names that match nothing. They may be mistyped, and the changes to what was meant would be missed. */
export function unknownObstacle(pkg: Catalog, question: Question, unknown: string[]): Obstacle {
  const rest = question.mine.filter((name) => !unknown.includes(name));
  const label = rest.length > 0 ? "Go on with the rest" : "Show all changes";
  const message = `Neither ${question.from} nor ${question.to} of ${pkg.package} has ${unknown.join(", ")}.`;
  return obstacle(message, { label, change: { mine: rest } });
}
