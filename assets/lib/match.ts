// Finds the subjects that a person or a stack names, however the name is spelt.
// internal/api/match holds the same rules in Go, and its testdata/cases.json tests both.

import { addTo, unique } from "./lists";

/** What the matcher needs to know of a resource, a function or any other subject. */
interface Named {
  kind: string;
  name: string;
  token?: string;
  /** Every token that it has had, where that is more than one. */
  tokens?: string[];
  /** Former tokens that it declares. */
  aliases?: string[];
}

/** db_name, DbName and dbName all give "dbname", and lambda_ gives "lambda". */
export function fold(name: string): string {
  return name.replace(/[_-]/g, "").toLowerCase();
}

/** The folded ways to write a subject without its package. Its own name is first. */
export function spellings(subject: Named): string[] {
  const leafAt = subject.name.lastIndexOf(".") + 1;
  const module = subject.name.slice(0, leafAt);
  // Programs import the CDK's aws_s3 as s3.
  const modules = module.startsWith("aws_") ? [module, module.slice("aws_".length)] : [module];
  const leaves = leafSpellings(subject.kind, fold(subject.name.slice(leafAt)));
  const names = leaves.flatMap((leaf) => modules.map((prefix) => fold(prefix) + leaf));
  return [...names, ...tokensOf(subject).map(fold).flatMap(tokenSpellings)];
}

function tokensOf({ token, tokens = [] }: Named): string[] {
  return token ? [token, ...tokens] : tokens;
}

/** Adds Go's NewBucket and LookupAmi, and every language's getAmiOutput. */
function leafSpellings(kind: string, leaf: string): string[] {
  if (kind === "resource") return [leaf, `new${leaf}`];
  if (kind !== "function") return [leaf];
  const calls = leaf.startsWith("get") ? [leaf, leaf.replace("get", "lookup")] : [leaf];
  return calls.flatMap((call) => [call, `${call}output`]);
}

/** Adds the short forms of Pulumi YAML: aws:s3:Bucket and random:RandomId. */
function tokenSpellings(token: string): string[] {
  const found = [token];
  const parts = token.split(":");
  if (parts.length !== 3) return found;
  const [provider, path = "", name] = parts;
  const file = `/${name}`;
  const module = path.endsWith(file) ? path.slice(0, -file.length) : path;
  if (module !== path) found.push(`${provider}:${module}:${name}`);
  if (module === "index") found.push(`${provider}:${name}`);
  return found;
}

/** A selector folded, and also without its first segment if that names the package, as in aws.s3.Bucket. */
export function readings(pkg: string, selector: string): string[] {
  const folded = fold(selector.trim());
  const [first = ""] = folded.split(".");
  const rest = folded.slice(first.length + 1);
  return rest && importNames(pkg).includes(first) ? [folded, rest] : [folded];
}

/**
 * The folded names under which programs import an npm package. They are the runs of words in its name:
 * "@pulumi/azure-native" is azure, azure_native or pulumi_azure_native.
 */
export function importNames(pkg: string): string[] {
  const names = [fold(pkg)];
  const words = pkg.toLowerCase().match(/[^@/_.-]+/g) ?? [];
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= words.length; end++) names.push(words.slice(start, end).join(""));
  }
  if (pkg.split("/").at(-1) === "kubernetes") names.push("k8s");
  return names;
}

/** Matches a pattern in which * stands for anything. A regular expression could take exponential time. */
function fitsGlob(pattern: string, text: string): boolean {
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop() ?? "";
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const part of middle) {
    const found = text.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return text.slice(at).endsWith(last);
}

/** "apps" for kubernetes:apps/v1:Deployment, and "" for another provider's token. */
function apiGroup(token: string): string {
  return /^kubernetes:([^/]*)/.exec(token)?.[1] ?? "";
}

/** Finds the subjects of one npm package. */
export class Index<T extends Named> {
  private readonly bySpelling = new Map<string, T[]>();
  private readonly byToken = new Map<string, T[]>();
  private readonly byAlias = new Map<string, T[]>();
  /** The Kubernetes API groups that the package has classes for. */
  private readonly apiGroups = new Set<string>();

  constructor(
    private readonly pkg: string,
    subjects: T[],
  ) {
    for (const subject of subjects) {
      for (const spelling of spellings(subject)) addTo(this.bySpelling, spelling, subject);
      for (const alias of subject.aliases ?? []) addTo(this.byAlias, alias, subject);
      for (const token of tokensOf(subject)) {
        addTo(this.byToken, token, subject);
        this.apiGroups.add(apiGroup(token));
      }
    }
  }

  /** The subjects for a name or a token as any language spells it, in which * stands for anything. */
  select(selector: string): T[] {
    const found = readings(this.pkg, selector).flatMap((reading) => this.spelt(reading));
    return found.length > 0 ? unique(found) : this.byType(selector.trim());
  }

  /** The subjects behind the type of a resource in a stack. */
  byType(token: string): T[] {
    // A stack keeps a resource under its former token until the next update.
    const known = this.byToken.get(token) ?? this.byAlias.get(token);
    if (known) return unique(known);
    // Kubernetes registers a custom resource under its own API group, which always has a dot:
    // kubernetes:cert-manager.io/v1:Certificate. The SDK never spells that token.
    const group = apiGroup(token);
    if (!group.includes(".") || this.apiGroups.has(group)) return [];
    const custom = fold("apiextensions.CustomResource");
    // A patch is registered as its kind plus Patch, but a kind itself may end so too.
    const classes = token.endsWith("Patch") ? [custom, `${custom}patch`] : [custom];
    return classes.flatMap((name) => this.spelt(name));
  }

  private spelt(reading: string): T[] {
    if (!reading.includes("*")) return this.bySpelling.get(reading) ?? [];
    return [...this.bySpelling].flatMap(([spelling, subjects]) =>
      fitsGlob(reading, spelling) ? subjects : [],
    );
  }
}
