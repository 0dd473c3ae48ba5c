import {
  inputError,
  lastAtMost,
  type MddError,
  quote,
  reportProgress,
  type SourceText,
} from "../../diagnostics/index.js";
import { MAX_DEPTH, tooDeep } from "../limits.js";
import { type Token, Tokens } from "./tokens.js";

export interface JsonMember {
  readonly key: string;
  readonly offset: number;
  readonly value: JsonNode;
}

export interface JsonObject {
  readonly kind: "object";
  readonly offset: number;
  readonly members: readonly JsonMember[];
}

interface JsonArray {
  readonly kind: "array";
  readonly offset: number;
  /** They are read anew each time, so that a long list does not keep all that lies below it. */
  readonly items: readonly JsonNode[];
}

export interface JsonScalar {
  readonly kind: "string" | "number" | "boolean" | "null";
  readonly offset: number;
  /** A number keeps all its digits. */
  readonly text: string;
}

export type JsonNode = JsonObject | JsonArray | JsonScalar;

export function memberOf(object: JsonObject, key: string): JsonMember | undefined {
  const { members } = object;
  for (let index = 0; index < members.length; index++) if (members[index]?.key === key) return members[index];
  return undefined;
}

export function isScalar(node: JsonNode): node is JsonScalar {
  return node.kind !== "object" && node.kind !== "array";
}

class LazyObject implements JsonObject {
  readonly kind = "object";
  #members: JsonMember[] | undefined;

  constructor(
    readonly document: JsonDocument,
    readonly offset: number,
  ) {}

  get members(): JsonMember[] {
    this.#members ??= this.document.membersAt(this.offset);
    return this.#members;
  }
}

class LazyArray implements JsonArray {
  readonly kind = "array";

  constructor(
    readonly document: JsonDocument,
    readonly offset: number,
  ) {}

  get items(): JsonNode[] {
    return this.document.itemsAt(this.offset);
  }
}

/**
 * `JSON.parse` would round 64-bit numbers, drop repeated keys and reorder numeric ones, and it gives no positions.
 * Comments and trailing commas are allowed. The text is checked at once, but its nodes are made only when asked for.
 */
export class JsonDocument {
  readonly #tokens: Tokens;
  /** Of each object and list, in the order of the text. */
  readonly #starts: number[] = [];
  readonly #ends: number[] = [];

  constructor(readonly source: SourceText) {
    this.#tokens = new Tokens(source.text);
    this.#check();
  }

  get firstComment(): number | undefined {
    return this.#tokens.firstComment;
  }

  /** The value that starts at `offset`, or next after it. */
  nodeAt(offset: number): JsonNode {
    this.#tokens.end = offset;
    return this.#node(this.#tokens.next());
  }

  membersAt(offset: number): JsonMember[] {
    const tokens = this.#tokens;
    const members: JsonMember[] = [];
    tokens.end = offset + 1;
    for (let token = tokens.next(); token !== "}"; token = tokens.next()) {
      if (token === ",") continue;
      const { content: key, start } = tokens;
      tokens.next();
      members.push({ key, offset: start, value: this.#node(tokens.next()) });
    }
    return members;
  }

  itemsAt(offset: number): JsonNode[] {
    const tokens = this.#tokens;
    const items: JsonNode[] = [];
    tokens.end = offset + 1;
    for (let token = tokens.next(); token !== "]"; token = tokens.next())
      if (token !== ",") items.push(this.#node(token));
    return items;
  }

  #node(token: Token): JsonNode {
    const tokens = this.#tokens;
    const offset = tokens.start;
    if (token !== "{" && token !== "[") {
      return { kind: token as JsonScalar["kind"], offset, text: token === "string" ? tokens.content : tokens.written };
    }
    tokens.end = this.#ends[lastAtMost(this.#starts, offset)] as number;
    return token === "{" ? new LazyObject(this, offset) : new LazyArray(this, offset);
  }

  #check(): void {
    const tokens = this.#tokens;
    /** Indexes into `#starts`. */
    const open: number[] = [];
    let token = this.#next();
    for (;;) {
      let isFirst = token === "{" || token === "[";
      if (isFirst) this.#open(open);
      else if (token !== "string" && token !== "number" && token !== "boolean" && token !== "null")
        throw this.#unexpected("a value");
      let close: Token;
      for (token = this.#next(); ; token = this.#next(), isFirst = false) {
        if (open.length === 0 && token === "end") return;
        if (open.length === 0) throw this.#unexpected("the end of the file");
        close = tokens.text.charCodeAt(this.#starts[open[open.length - 1] as number] as number) === 0x7b ? "}" : "]";
        if (!isFirst && token !== close) {
          if (token !== ",") throw this.#unexpected(`',' or '${close}'`);
          token = this.#next();
        }
        if (token !== close) break;
        this.#ends[open.pop() as number] = tokens.end;
      }
      if (close === "]") continue;
      if (token !== "string") throw this.#unexpected("a key in double quotes");
      if (this.#next() !== ":") throw this.#unexpected("':'");
      token = this.#next();
    }
  }

  #open(open: number[]): void {
    const { start } = this.#tokens;
    const count = this.#starts.push(start);
    this.#ends.push(0);
    // A level of a model is an object and a list.
    if (open.push(count - 1) > 3 * MAX_DEPTH) throw tooDeep(this.source.positionAt(start));
    if (count % 65_536 === 0)
      reportProgress({ activity: `Scanning ${this.source.file}`, fraction: start / this.source.size });
  }

  #next(): Token {
    const token = this.#tokens.next();
    if (token !== "broken") return token;
    const hint = "In a string, write \\\\, \\n and \\t for a backslash, a line break and a tab.";
    throw this.#unexpected("a well-formed value", hint);
  }

  #unexpected(wanted: string, hint?: string): MddError {
    const { written, start } = this.#tokens;
    const found = written === "" ? "the end of the file" : quote(written);
    const advice = /^['“‘]/.test(written) ? 'JSON takes straight double quotes: ".' : hint;
    return inputError("json-syntax", `Expected ${wanted}, but found ${found}.`, this.source.positionAt(start), advice);
  }
}

export function parseJson(source: SourceText): JsonNode {
  return new JsonDocument(source).nodeAt(0);
}

/** The value as `JSON.parse` gives it, but with everything below `depth` levels left empty. */
export function toPlainJson(node: JsonNode, depth: number): unknown {
  if (isScalar(node)) return node.kind === "string" ? node.text : JSON.parse(node.text);
  if (node.kind === "array") return depth > 0 ? node.items.map((item) => toPlainJson(item, depth - 1)) : [];
  return Object.fromEntries(
    depth > 0 ? node.members.map(({ key, value }) => [key, toPlainJson(value, depth - 1)]) : [],
  );
}
