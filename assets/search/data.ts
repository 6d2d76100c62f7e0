// Loads the search data a shard at a time. internal/render/site/search.go describes it.

import { loadText } from "../lib/chunk";
import { fold, importNames, spellings } from "../lib/match";
import { segments } from "../lib/names";

export interface Release {
  version: string;
  page: string;
  date: string;
}

interface StoredSubject {
  kind: string;
  name: string;
  tokens?: string[];
  page: string;
  state?: string;
}

/** A subject with its name folded in the ways that a query is compared with. */
export interface Subject extends StoredSubject {
  spellings: string[];
  /** "s3.bucket", "bucket" and "s3bucket". */
  folded: string;
  leaf: string;
  joined: string;
}

interface StoredNames {
  releases?: Release[];
  subjects?: StoredSubject[];
}

interface Names {
  releases: Release[];
  subjects: Subject[];
}

/** What is said of a property beside its name. */
export interface Note {
  method?: boolean;
  since?: string;
  removed?: string;
}

interface StoredProps {
  names: string[];
  parents: string[];
  notes: Note[];
  /** For each name, three numbers for each property: its subject, its parent and its note. */
  rows: number[][];
}

export interface Props extends StoredProps {
  foldedNames: string[];
  foldedParents: string[];
}

interface StoredPackage {
  name: string;
  folder: string;
  shards: { names: string; props?: string }[];
}

export interface Package {
  name: string;
  /** From the site's root. */
  folder: string;
  importNames: string[];
  shards: Shard[];
}

interface Shard {
  names: Part<Names>;
  props?: Part<Props>;
}

/** Data that is loaded when it is first wanted. A load that failed can be tried again. */
export class Part<T> {
  value?: T;
  private loading?: Promise<void>;

  constructor(private readonly read: () => Promise<T>) {}

  load(): Promise<void> {
    this.loading ??= this.read().then(
      (value) => {
        this.value = value;
      },
      (error: unknown) => {
        this.loading = undefined;
        throw error;
      },
    );
    return this.loading;
  }
}

/** Returns the list of the site's packages. `root` is the way from this page to the site's root. */
export function siteData(root: string): Part<Package[]> {
  return new Part(async () => {
    const stored: StoredPackage[] = JSON.parse(await loadText(root, "search", "packages"));
    return stored.map((pkg) => readPackage(root, pkg));
  });
}

function readPackage(root: string, { name, folder, shards }: StoredPackage): Package {
  const part = <Stored, T>(where: string, prepare: (stored: Stored) => T) =>
    new Part(async () => prepare(JSON.parse(await loadText(`${root}${folder}data/`, where, "search"))));
  return {
    name,
    folder,
    importNames: importNames(name),
    shards: shards.map(({ names, props }) => ({
      names: part(names, prepareNames),
      props: props ? part(props, prepareProps) : undefined,
    })),
  };
}

function prepareNames({ releases = [], subjects = [] }: StoredNames): Names {
  return { releases, subjects: subjects.map(prepareSubject) };
}

function prepareSubject(stored: StoredSubject): Subject {
  const folded = fold(stored.name);
  const leaf = segments(folded).at(-1) ?? "";
  return { ...stored, spellings: spellings(stored), folded, leaf, joined: folded.replaceAll(".", "") };
}

function prepareProps(stored: StoredProps): Props {
  return { ...stored, foldedNames: stored.names.map(fold), foldedParents: stored.parents.map(fold) };
}
