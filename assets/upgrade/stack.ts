// Reads types and provider versions from a `pulumi stack export`. The file never leaves the browser,
// and nothing else in it is kept.

const providerPrefix = "pulumi:providers:";
const maxSize = 512 * 1024 * 1024;

export interface Stack {
  /** The type of every resource, and of the provider of each. */
  tokens: Set<string>;
  /** By the provider's token. */
  versions: Map<string, string[]>;
}

interface Deployment {
  resources?: { type?: unknown; inputs?: { version?: unknown } }[];
}

export async function readStack(file: File): Promise<Stack> {
  if (file.size > maxSize) throw new Error(`${file.name} is over the limit of 512 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Windows PowerShell writes redirected output as UTF-16.
  const text = new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0] ?? 0]).decode(bytes);
  const stack: Stack = { tokens: new Set(), versions: new Map() };
  try {
    const json: { deployment?: Deployment; checkpoint?: { latest?: Deployment } } = JSON.parse(text);
    const deployment = json.checkpoint ? (json.checkpoint.latest ?? {}) : json.deployment;
    if (!deployment) throw new Error("no deployment");
    for (const { type, inputs } of deployment.resources ?? []) {
      if (typeof type !== "string") throw new Error("no type");
      stack.tokens.add(type).add(providerPrefix + type.split(":")[0]);
      if (type.startsWith(providerPrefix) && typeof inputs?.version === "string") {
        stack.versions.set(type, [...(stack.versions.get(type) ?? []), inputs.version]);
      }
    }
  } catch {
    // The parser's own message may quote the file.
    throw new Error(`${file.name} is not the JSON that “pulumi stack export” writes.`);
  }
  return stack;
}
