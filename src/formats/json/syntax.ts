import { createScanner } from "jsonc-parser";
import { inputError, type MddError, quote, type SourceText } from "../../diagnostics/index.js";
import { MAX_DEPTH, tooDeep } from "../limits.js";

export interface JsonMember {
  readonly key: string;
  readonly offset: number;
  readonly value: JsonNode;
}

export interface JsonObject {
  readonly kind: "object";
  readonly offset: number;
  readonly members: JsonMember[];
}

export interface JsonArray {
  readonly kind: "array";
  readonly offset: number;
  readonly items: JsonNode[];
}

export interface JsonScalar {
  readonly kind: "string" | "number" | "boolean" | "null";
  readonly offset: number;
  /** A number keeps all its digits. */
  readonly text: string;
}

export type JsonNode = JsonObject | JsonArray | JsonScalar;

// The scanner's token kinds, which it declares as a const enum that cannot be imported.
const [OPEN_OBJECT, CLOSE_OBJECT, OPEN_ARRAY, CLOSE_ARRAY, COMMA, COLON] = [1, 2, 3, 4, 5, 6];
const SCALARS: Readonly<Record<number, JsonScalar["kind"]>> = {
  7: "null",
  8: "boolean",
  9: "boolean",
  10: "string",
  11: "number",
};
const [FIRST_COMMENT, LAST_COMMENT, LAST_SPACE, END] = [12, 13, 15, 17];

export function memberOf(object: JsonObject, key: string): JsonMember | undefined {
  return object.members.find((member) => member.key === key);
}

export function isScalar(node: JsonNode): node is JsonScalar {
  return node.kind !== "object" && node.kind !== "array";
}

/**
 * `JSON.parse` would round 64-bit numbers, drop repeated keys and reorder numeric ones, and it gives no positions.
 * Comments and trailing commas are allowed.
 */
export function parseJson(
  source: SourceText,
  onComment?: (offset: number) => void,
  onObject?: (node: JsonObject) => void,
): JsonNode {
  const scanner = createScanner(source.text, false);
  const open: (JsonObject | JsonArray)[] = [];
  let token = 0;

  const unexpected = (wanted: string, hint?: string): MddError => {
    const offset = scanner.getTokenOffset();
    const found =
      token === END ? "the end of the file" : quote(source.text.slice(offset, offset + scanner.getTokenLength()));
    const advice = /^['“‘]/.test(source.text.charAt(offset)) ? 'JSON takes straight double quotes: ".' : hint;
    return inputError("json-syntax", `Expected ${wanted}, but found ${found}.`, source.positionAt(offset), advice);
  };
  const next = (): void => {
    do {
      token = scanner.scan();
      if (scanner.getTokenError() !== 0)
        throw unexpected(
          "a well-formed value",
          "In a string, write \\\\, \\n and \\t for a backslash, a line break and a tab.",
        );
      if (token === FIRST_COMMENT || token === LAST_COMMENT) onComment?.(scanner.getTokenOffset());
    } while (token >= FIRST_COMMENT && token <= LAST_SPACE);
  };
  const value = (): JsonNode => {
    const offset = scanner.getTokenOffset();
    const kind = SCALARS[token];
    if (!kind && token !== OPEN_OBJECT && token !== OPEN_ARRAY) throw unexpected("a value");
    const node: JsonNode = kind
      ? { kind, offset, text: scanner.getTokenValue() }
      : token === OPEN_OBJECT
        ? { kind: "object", offset, members: [] }
        : { kind: "array", offset, items: [] };
    if (node.kind === "object") onObject?.(node);
    // A level of a model is an object and a list.
    if (!isScalar(node) && open.push(node) > 3 * MAX_DEPTH) throw tooDeep(source.positionAt(offset));
    next();
    return node;
  };
  const member = (): JsonMember => {
    const [key, offset] = [scanner.getTokenValue(), scanner.getTokenOffset()];
    if (SCALARS[token] !== "string") throw unexpected("a key in double quotes");
    next();
    if (token !== COLON) throw unexpected("':'");
    next();
    return { key, offset, value: value() };
  };

  next();
  const root = value();
  for (let top = open.at(-1); top; top = open.at(-1)) {
    const [parts, close] = top.kind === "object" ? [top.members, CLOSE_OBJECT] : [top.items, CLOSE_ARRAY];
    if (parts.length > 0 && token !== close) {
      if (token !== COMMA) throw unexpected(`',' or '${top.kind === "object" ? "}" : "]"}'`);
      next();
    }
    if (token === close) {
      open.pop();
      next();
    } else if (top.kind === "object") top.members.push(member());
    else top.items.push(value());
  }
  if (token !== END) throw unexpected("the end of the file");
  return root;
}

/** The value as `JSON.parse` gives it, but with everything below `depth` levels left empty. */
export function toPlainJson(node: JsonNode, depth: number): unknown {
  if (isScalar(node)) return node.kind === "string" ? node.text : JSON.parse(node.text);
  if (node.kind === "array") return depth > 0 ? node.items.map((item) => toPlainJson(item, depth - 1)) : [];
  return Object.fromEntries(
    depth > 0 ? node.members.map(({ key, value }) => [key, toPlainJson(value, depth - 1)]) : [],
  );
}
