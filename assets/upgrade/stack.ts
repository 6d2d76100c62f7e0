// Reads the types, versions and names of inputs from a `pulumi stack export`. The file never leaves the
// browser, and no value in it is kept. internal/project/stack holds the same rules in Go, explains them
// at more length, and its testdata/cases.json tests both.

import { unique } from "../lib/lists";
import { fold } from "../lib/match";

export const providerPrefix = "pulumi:providers:";
const MAX_SIZE = 512 * 1024 * 1024;
/** Marks an object as Pulumi's wrapper around a secret, an asset or a resource. */
const WRAPPER_KEY = "4dabf18193072939515e22adb298388d";

/** Windows PowerShell writes redirected output as UTF-16, with a byte-order mark. */
const ENCODING_BY_FIRST_BYTE: Record<number, string> = { 255: "utf-16le", 254: "utf-16be" };
const GZIP_MAGIC = [0x1f, 0x8b];
const ZSTD_MAGIC = [0x28, 0xb5, 0x2f, 0xfd];

export interface Stack {
  /** With providers, but without the engine's own resources and those that wait to be deleted. */
  resources: Resource[];
  /** By the token of each provider: the distinct versions that the stack states, which may be none. */
  versions: Map<string, string[]>;
}

export interface Resource {
  type: string;
  /** A provider manages it, which is not so for a component. */
  custom: boolean;
  /** The program only reads it, as with Bucket.get. */
  external: boolean;
  /** It is a provider that the engine made from the stack's configuration. */
  isDefault: boolean;
  inputs: Input;
}

/** The shape of what is set at one path. The items of a list share one. */
export interface Input {
  /** How many of the parent's objects set it. */
  times: number;
  /** How many objects are set here. */
  objects: number;
  /** It may hold more than the stack shows, as a secret does. */
  hidden: boolean;
  /** By folded name. Properties and the keys of maps look alike. */
  keys: Map<string, Input>;
}

type Values = Record<string, unknown>;

/** A resource as the file has it. */
interface Stored {
  urn?: string;
  type: string;
  custom?: boolean;
  delete?: boolean;
  external?: boolean;
  inputs?: Values | null;
}

/** "aws" for both aws:s3/bucket:Bucket and pulumi:providers:aws. */
export function providerOf(token: string): string {
  const rest = token.startsWith(providerPrefix) ? token.slice(providerPrefix.length) : token;
  return rest.split(":")[0] ?? "";
}

/** Reads an export or a backend's own state file. Its errors are for the reader, and quote nothing. */
export async function readStack(file: File): Promise<Stack> {
  const bytes = await unpack(file);
  const encoding = ENCODING_BY_FIRST_BYTE[bytes[0] ?? 0];
  const text = new TextDecoder(encoding).decode(bytes);
  try {
    return stackOf(parse(text));
  } catch {
    // The parser's own message may quote the file.
    throw new Error(`${file.name} is not the JSON that “pulumi stack export” writes.`);
  }
}

async function unpack(file: File): Promise<Uint8Array> {
  const start = new Uint8Array(await file.slice(0, ZSTD_MAGIC.length).arrayBuffer());
  const startsWith = (magic: number[]) => magic.every((byte, i) => start[i] === byte);
  if (startsWith(ZSTD_MAGIC)) {
    throw new Error(
      `${file.name} is packed with zstd, which this page cannot read. Run “zstd -d” on it first.`,
    );
  }
  const tooLarge = new Error(`${file.name} is over the limit of 512 MiB.`);
  if (file.size > MAX_SIZE) throw tooLarge;
  if (!startsWith(GZIP_MAGIC)) return new Uint8Array(await file.arrayBuffer());

  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const damaged = () => Promise.reject(new Error(`${file.name} is not a whole gzip file.`));
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MAX_SIZE; ) {
    const { value } = await reader.read().catch(damaged);
    if (!value) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  throw tooLarge;
}

function parse(text: string): Stored[] {
  type Deployment = { resources?: Stored[] } | null;
  const json: { deployment?: Deployment; checkpoint?: { latest?: Deployment } } = JSON.parse(text);
  if (json.checkpoint) return json.checkpoint.latest?.resources ?? [];
  // It is null for a stack that was never deployed.
  if (typeof json.deployment !== "object") throw new Error("no deployment");
  return json.deployment?.resources ?? [];
}

function stackOf(records: Stored[]): Stack {
  if (!records.every(({ type }) => type.includes(":"))) throw new Error("no type");
  const live = records.filter((record) => !record.delete && providerOf(record.type) !== "pulumi");
  const versions = new Map<string, string[]>();
  for (const { type, inputs } of live.filter(isProvider)) {
    const stated = typeof inputs?.version === "string" ? [inputs.version.replace(/^v/, "")] : [];
    versions.set(type, unique([...(versions.get(type) ?? []), ...stated]));
  }
  const resources = live.map(resourceOf);
  // A state from before providers were recorded has none.
  for (const resource of resources) {
    const type = providerPrefix + providerOf(resource.type);
    if (!resource.custom || versions.has(type)) continue;
    versions.set(type, []);
    resources.push(resourceOf({ type }));
  }
  return { resources, versions };
}

function isProvider({ type }: Stored): boolean {
  return type.startsWith(providerPrefix);
}

function resourceOf(record: Stored): Resource {
  const custom = record.custom ?? true;
  const values = record.inputs ?? {};
  // A component records only the inputs that its author passes on. A file cut down to types, with not
  // even "custom" left, records none.
  const onlyType = record.custom === undefined && record.inputs === undefined && !isProvider(record);
  const inputs = newInput();
  inputs.hidden = !custom || onlyType || typeof values !== "object" || Array.isArray(values);
  addValue(inputs, isProvider(record) ? expandSettings(values) : values);
  const isDefault = isProvider(record) && /(^|::default(_.*)?)$/.test(record.urn ?? "");
  return { type: record.type, custom, external: record.external ?? false, isDefault, inputs };
}

/** Decodes a provider's nested settings, which the engine stores as JSON in a string. */
function expandSettings(settings: Values): Values {
  const expand = (value: unknown): unknown => {
    try {
      return typeof value === "string" ? JSON.parse(value) : value;
    } catch {
      return value;
    }
  };
  return Object.fromEntries(Object.entries(settings).map(([name, value]) => [name, expand(value)]));
}

function newInput(): Input {
  return { times: 0, objects: 0, hidden: false, keys: new Map() };
}

function addValue(input: Input, value: unknown): void {
  if (Array.isArray(value)) {
    for (const item of value) addValue(input, item);
  } else if (typeof value === "object" && value !== null) {
    addObject(input, value as Values);
  }
}

function addObject(input: Input, object: Values): void {
  if (WRAPPER_KEY in object) {
    input.hidden = true;
    return;
  }
  input.objects++;
  // A bridged provider lists the inputs that it filled in itself.
  const filledIn = new Set(Array.isArray(object.__defaults) ? object.__defaults : []);
  for (const [name, value] of Object.entries(object)) {
    if (value === null || name.startsWith("__") || filledIn.has(name)) continue;
    const child = input.keys.get(fold(name)) ?? newInput();
    input.keys.set(fold(name), child);
    child.times++;
    addValue(child, value);
  }
}
