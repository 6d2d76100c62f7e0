// What a query asks of one package. Its last word is what is sought, and any before it say where.

import { unique } from "../lib/lists";
import { fold, readings } from "../lib/match";
import type { Package, Subject } from "./data";

/** TypeScript's words for a property that is gone. */
const COMPILE_ERROR = /'(\w+)' does not exist (?:on|in) type '([\w.]+)'/;
/** Code speaks of a subject's InstanceArgs, BucketProps or GetAmiResult. */
const TYPE_SUFFIX = /(?<=\w)(Args|State|Result|Props|Config)$/;

/** Azure's storage.v20220901.StorageAccount is on the page of storage.StorageAccount. */
const DATED_MODULE = /[./]v2\d{7}[a-z]*(?=[.:])/;

/** Splits a query, and drops what comes along when a name is copied from code or from the compiler. */
export function splitWords(text: string): string[] {
  const [, property, type] = COMPILE_ERROR.exec(text) ?? [];
  if (property && type) return [type, property];
  return text
    .replace(/^\s*(new|await)\s+(?=\w+\.)|\[\d*\]|[?!]/g, "")
    .split(/[\s"'`(),;›]+/)
    .filter(Boolean);
}

/** A name that may be a subject's, as any language or tool spells it. */
class Name {
  /** The name folded, with and without the package in front. */
  private readonly own: string[];
  /** Those, and the same for a name that is spelt as CloudFormation does. */
  readonly readings: string[];
  /** For Terraform's aws_s3_bucket, "s3bucket": it does not tell the module from the name. */
  private readonly joined?: string;

  constructor(pkg: Package, text: string) {
    this.own = readings(pkg.name, text.replace(DATED_MODULE, ""));
    // CloudFormation's AWS::S3::Bucket is a token in the CDK, and elsewhere reads as aws.s3.Bucket.
    const dotted = readings(pkg.name, text.replaceAll("::", "."));
    this.readings = unique([...this.own, ...dotted]);
    const [prefix = "", ...rest] = text.split("_");
    if (rest.length > 0 && pkg.importNames.includes(fold(prefix))) this.joined = fold(rest.join(""));
  }

  /** Whether it is all of the subject's name, or one of its tokens. */
  isFull(subject: Subject): boolean {
    return this.own.some((name) => subject.spellings.includes(name));
  }

  /** Whether it is that, or the name without its module, or in another tool's spelling. */
  isWhole({ spellings, leaf, joined }: Subject): boolean {
    if (this.joined === joined || this.joined === leaf) return true;
    return this.readings.some((name) => name === leaf || spellings.includes(name));
  }
}

/** One way to read "aws.rds.Instance.timeouts create": a subject's name, then parents of the property. */
export interface Owner {
  name: Name;
  parents: string[];
  /** It has a module, a package or a token, so it cannot be just a parent property's name. */
  isQualified: boolean;
}

export class Query {
  /** The last word, as typed and as a name. */
  readonly word: string;
  readonly name: Name;
  /** The last word without a suffix such as Args, so that BucketArgs finds Bucket. */
  readonly typeOwner: Name;
  /** The earlier words, folded, less those that name the package. */
  readonly context: string[];
  /** The end of the last word, folded. */
  readonly property: string;
  /** The parts before the property: s3 and bucket in "s3 Bucket.acl". Each must be in its subject or parents. */
  readonly propertyContext: string[];
  /** Each way to split those parts into a subject and parents, the longest name first. */
  readonly owners: Owner[] = [];

  constructor(pkg: Package, typed: string[]) {
    const words = typed.map((word) => importAsModule(pkg, word));
    this.word = words.at(-1) ?? "";
    this.name = new Name(pkg, this.word);
    this.typeOwner = new Name(pkg, this.word.replace(TYPE_SUFFIX, ""));
    const earlier = words
      .slice(0, -1)
      .filter((word) => !namesPackage(pkg, word))
      .map(apiVersionAsModule);
    const withoutPackage = (word: string) => readings(pkg.name, word).at(-1) ?? "";
    this.context = earlier.map(withoutPackage);

    const segments = [...earlier, this.word].join(".").split(".");
    this.property = fold(segments.pop() ?? "");
    this.propertyContext = [...this.context, ...withoutPackage(this.word).split(".").slice(0, -1)];
    for (let end = segments.length; end > 0; end--) {
      const text = segments.slice(0, end).join(".");
      const parents = segments.slice(end).map(fold);
      for (const spelt of new Set([text, text.replace(TYPE_SUFFIX, "")])) {
        this.owners.push({ name: new Name(pkg, spelt), parents, isQualified: /[.:]/.test(spelt) });
      }
    }
  }
}

/** A program imports the module aws_s3 from "aws-cdk-lib/aws-s3". */
function importAsModule(pkg: Package, word: string): string {
  const prefix = `${pkg.name}/`;
  return word.startsWith(prefix) ? word.slice(prefix.length).replaceAll("/", ".") : word;
}

/** A Kubernetes manifest says apps/v1 for the module apps.v1. */
function apiVersionAsModule(word: string): string {
  return word.replace(/^(\w+)[\w.]*\/(v\d\w*)$/, "$1.$2");
}

function namesPackage(pkg: Package, word: string): boolean {
  return pkg.importNames.includes(fold(word)) || pkg.name.toLowerCase().includes(word.toLowerCase());
}
