// Reads the chunks that the Go package internal/compare/chunk writes; the format is described there.

import { el } from "./dom";

type Records = Map<string, Uint8Array<ArrayBuffer>>;

const NEWLINE = 0x0a;

const chunks = new Map<string, Promise<Records>>();
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/**
 * Returns the text stored under `name` in the chunks that `where` lists, which lie in the folder
 * `base` (such as "../data/") or in the page itself. A call that failed can be made again.
 */
export async function loadText(base: string, where: string, name: string): Promise<string> {
  const parts = await Promise.all(
    where.split(" ").map(async (id) => {
      const part = (await loadChunk(base, id)).get(name);
      if (!part) throw new Error(`${base}${id}.js does not hold ${name}.`);
      return part;
    }),
  );
  // Joined before decoding, because a chunk may end in the middle of a character.
  return utf8.decode(parts.length === 1 ? parts[0] : await new Blob(parts).arrayBuffer());
}

/** Runs a classic script, which unlike fetch and import works under file://. */
function run(url: string): Promise<HTMLScriptElement & { chunk?: string }> {
  const script = el("script", { src: url });
  return new Promise<HTMLScriptElement>((resolve, reject) => {
    script.onload = () => resolve(script);
    script.onerror = () => reject(new Error(`Could not load ${url}.`));
    document.head.append(script);
  }).finally(() => script.remove());
}

function loadChunk(base: string, id: string): Promise<Records> {
  let chunk = chunks.get(id);
  if (!chunk) {
    chunk = readChunk(`${base}${id}.js`, document.getElementById(`chunk-${id}`));
    chunks.set(id, chunk);
    chunk.catch(() => chunks.delete(id));
  }
  return chunk;
}

async function readChunk(url: string, inline: Element | null): Promise<Records> {
  if (!("DecompressionStream" in globalThis)) throw new Error("This browser is too old to unpack the data.");
  const base64 = inline ? inline.textContent : (await run(url)).chunk;
  try {
    return splitRecords(await inflate(base64 ?? ""));
  } catch (cause) {
    throw new Error(`The data in ${inline ? "this page" : url} is damaged.`, { cause });
  }
}

async function inflate(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

function splitRecords(bytes: Uint8Array<ArrayBuffer>): Records {
  const records: Records = new Map();
  let at = 0;
  while (at < bytes.length) {
    const nameAt = bytes.indexOf(NEWLINE, at) + 1;
    const sizes = /^(\d+) (\d+)\n$/.exec(utf8.decode(bytes.subarray(at, nameAt)));
    if (!sizes) throw new Error(`no record at byte ${at}`);
    const textAt = nameAt + Number(sizes[1]);
    at = textAt + Number(sizes[2]);
    records.set(utf8.decode(bytes.subarray(nameAt, textAt)), bytes.subarray(textAt, at));
  }
  return records;
}
