// What each language looks like, as far as colouring needs to know.

export type Kind = "comment" | "string" | "number" | "keyword" | "type" | "key";

/** Something that may span lines. `close` matches from its inside to just past its end. */
export interface Block {
  kind: Kind;
  close: RegExp;
}

export interface Language {
  name: string;
  /** Finds the next token; group n matching means that rule n - 1 did. */
  pattern?: RegExp;
  rules: (Kind | Block)[];
  /** Guesses which block, if any, an excerpt starts in. */
  startsIn?: (lines: string[]) => Block | undefined;
}

/** The patterns must have no capturing groups. Of two that match at one place, the first wins. */
function grammar(...rules: [RegExp, Kind | Block][]): Omit<Language, "name"> {
  return {
    pattern: new RegExp(rules.map(([pattern]) => `(${pattern.source})`).join("|"), "g"),
    rules: rules.map(([, rule]) => rule),
  };
}

const blockComment: Block = { kind: "comment", close: /.*?\*\//sy };
const quoted = /"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?/;
const number = /\b\d[\w.]*/;
const constants = /\b(?:true|false|null|undefined)\b/;
const keywords = `abstract as async await break case catch class const constructor continue declare default
  delete do else enum export extends finally for from function get if implements import in instanceof interface
  is keyof let namespace new of private protected public readonly return set static super switch this throw try
  type typeof var void while yield`.replace(/\s+/g, "|");

/** An excerpt starts in a comment if its first line has a leading star, or one closes before any opens. */
function startsInComment(lines: string[]): Block | undefined {
  const first = lines.find((line) => line.trim()) ?? "";
  const delimited = lines.find((line) => /^\s*\/\*|\*\/\s*$/.test(line));
  const hasLeadingStar = /^\s*\*(\s|\/|$)/.test(first);
  const closesFirst = delimited !== undefined && !delimited.includes("/*");
  return hasLeadingStar || closesFirst ? blockComment : undefined;
}

const script = {
  ...grammar(
    [/\/\*/, blockComment],
    [/\/\/.*/, "comment"],
    [/`/, { kind: "string", close: /(?:[^`\\]|\\.)*`/sy }],
    [quoted, "string"],
    // A slash where a value is due starts a regular expression, whose quotes open no string.
    [/\/(?<=(?:[(,=:!&|?]|return) ?\/)(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+\//, "string"],
    // Generated SDKs are full of properties named "type" or "default".
    [new RegExp(`(?<![.$])\\b(?:${keywords})\\b(?!\\??:)`), "keyword"],
    [constants, "number"],
    [/\b(?:[A-Z][\w$]*|any|boolean|never|number|string|unknown)\b(?!\??:)/, "type"],
    [number, "number"],
  ),
  startsIn: startsInComment,
};

const json = grammar(
  [/"(?:[^"\\]|\\.)*"(?=\s*:)/, "key"],
  [quoted, "string"],
  [constants, "number"],
  [number, "number"],
);

// A fence is coloured but not followed: in an excerpt, one that closes looks like one that opens.
const markdown = grammar(
  [/<!--/, { kind: "comment", close: /.*?-->/sy }],
  [/^#{1,6} .*/, "key"],
  [/^\s*(?:```|~~~).*/, "comment"],
  [/`[^`]+`/, "string"],
  [/\*\*[^*]+\*\*|^\s*(?:[-*+>]|\d+\.) /, "keyword"],
  [/https?:\/\/[^\s)>]+/, "type"],
);

const yaml = grammar([/(?<!\S)#.*/, "comment"], [/^[\s-]*\w[\w.-]*(?=:(?:\s|$))/, "key"], [quoted, "string"]);

const byEnding: [RegExp, Language][] = [
  [/\.[cm]?tsx?$/i, { name: "TypeScript", ...script }],
  [/\.[cm]?jsx?$/i, { name: "JavaScript", ...script }],
  [/\.(json(\.bak|\.dev)?|jsii|map)$/i, { name: "JSON", ...json }],
  [/\.(md|markdown)$/i, { name: "Markdown", ...markdown }],
  [/\.ya?ml$/i, { name: "YAML", ...yaml }],
];

export function languageOf(path: string): Language {
  return byEnding.find(([ending]) => ending.test(path))?.[1] ?? { name: "Text", rules: [] };
}
