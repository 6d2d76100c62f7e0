/// <reference types="node" />
import def, * as all from "a";
import type { A as B, type C } from "./b" with { type: "json" };
import legacy = require("c");
import Short = all.long.Name;
import "side-effect";
export * from "./d";
export * as e from "./e";
export type { F } from "./f";
export as namespace Acme;
/** A class. */
export declare abstract class Shape<in out T extends object = {}, const U = never> extends all.Base<T> implements B, C {
    #private;
    private hidden?;
    static readonly kind = "shape";
    readonly static?: boolean;
    declare readonly "quoted-name": string;
    0: number;
    [key: string]: unknown;
    [Symbol.iterator](): Iterator<T>;
    get size(): number;
    set size(value: number);
    accessor colour: string;
    protected constructor(name: string, { a, b: [c] }?: B, ...rest: any[]);
    abstract map<V>(this: this, f: (value: T, index?: number) => V): Shape<V>;
    is(x: unknown): asserts x is T;
}
export interface Callable extends B, Omit<C, "x"> {
    (a: string): void
    new <T>(a: T): Callable
    new?: string, delete(): void
    readonly
    get: string
}
export type Mapped<T> = { -readonly [K in keyof T as `get${Capitalize<K & string>}`]+?: T[K] };
export type Conditional<T> = T extends readonly [infer H extends string, ...infer R] ? H : T extends (infer U)[] ? U : never;
export type Mixed = | -1 | 10n | (() => void) | (abstract new () => object) | [a: 1, b?: 2, ...c: 3[]] | typeof import("a") | ({ a: 1 } & B)[];
export type Patterns = ({ a, b: { c } }: B, [d, ...e]: C) => unique;
export declare function overloaded(a: string): string;
export declare function overloaded<T>(a: T): a is T & {};
export declare const one: 1, two = 2, id: unique symbol;
export declare const enum Flags { A, B = 1 << 2, "c-d" = "x", }
export declare namespace outer.inner { interface Deep { a: import("./g").G<string> } }
declare module "./h" { interface H { extra(): void } }
declare module "untyped";
declare global { var acme: string }
export default class {}
