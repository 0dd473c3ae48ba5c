import type { Position, SourceText } from "../../diagnostics/index.js";
import type { EObject } from "../../ecore/index.js";
import type { Span } from "../syntax/ast.js";
import type { Collection } from "./collection.js";
import type { Decimal } from "./decimal.js";
import type { OclMap } from "./map.js";

/**
 * An Integer is a number while it is safe, and a bigint only beyond that. A class, an enum and an enum literal are
 * the metamodel's own objects.
 */
export type Value = null | boolean | string | Integer | Real | EObject | Collection | OclMap | Tuple | Atom | Invalid;
export type Integer = number | bigint;

/** Boxed, so that `2.0` can be told from `2`. */
export class Real {
  constructor(
    readonly value: number,
    /** Only where it has more digits than `value` shows. */
    readonly exact?: Decimal,
  ) {}
}

export class Tuple {
  constructor(readonly parts: ReadonlyMap<string, Value>) {}
}

/** A value that OCL only compares and prints. Two are equal when their `sort` and `text` are. */
export class Atom<Content = unknown> {
  constructor(
    readonly sort: string,
    readonly text: string,
    readonly content: Content,
  ) {}
}

/** `*`, the UnlimitedNatural above all others. */
export const UNLIMITED = new Atom("UnlimitedNatural", "*", Number.POSITIVE_INFINITY);

/** The expression that a value came from. */
export interface Site {
  readonly source: SourceText;
  readonly span: Span;
}

/** OCL's `invalid`, which remembers why and where it arose. It is never a member of another value. */
export class Invalid {
  constructor(
    /** Completes "… is invalid, because". */
    readonly reason: string,
    readonly site?: Site,
  ) {}

  /** Where it arose, if that is known. */
  get position(): Position | undefined {
    return this.site?.source.positionAt(this.site.span.start);
  }

  /** The expression in which it arose, on one line. */
  get expression(): string | undefined {
    return this.site?.source.text.slice(this.site.span.start, this.site.span.end).replace(/\s+/g, " ");
  }
}
