import type { Cursor } from "./cursor.js";
import type { PathSyntax } from "./fragment-syntax.js";

function joined(kind: "sequence" | "either", parts: PathSyntax[]): PathSyntax {
  const [first, last] = [parts[0], parts.at(-1)] as [PathSyntax, PathSyntax];
  return parts.length === 1 ? first : { kind, parts, start: first.start, end: last.end };
}

function readTest(cursor: Cursor): PathSyntax {
  const start = cursor.offset;
  cursor.expect("[");
  const test = cursor.readExpression();
  cursor.expect("]");
  return { kind: "test", test, ...cursor.spanFrom(start) };
}

function readAtom(cursor: Cursor): PathSyntax {
  const start = cursor.offset;
  if (cursor.sees("[")) return readTest(cursor);
  if (cursor.accept("(")) {
    const inner = readPath(cursor);
    cursor.expect(")");
    return { ...inner, ...cursor.spanFrom(start) };
  }
  if (cursor.peek(3).image === "in" && cursor.accept("any")) {
    const name = cursor.name();
    cursor.expect("in");
    const among = cursor.readExpression();
    cursor.expect(":", "It is written 'any d in directions: path'.");
    return { kind: "any", name, among, body: readPath(cursor), ...cursor.spanFrom(start) };
  }
  if (!cursor.seesName() && !cursor.sees("if")) throw cursor.mismatch("a direction, a path or '[test]'");
  return { kind: "named", value: cursor.readOperand(), ...cursor.spanFrom(start) };
}

function withSuffixes(cursor: Cursor, body: PathSyntax): PathSyntax {
  const further = (path: PathSyntax): PathSyntax => cursor.nested(() => withSuffixes(cursor, path));
  if (cursor.sees("[")) return further(joined("sequence", [body, readTest(cursor)]));
  if (!cursor.sees("*") && !cursor.sees("+")) return body;
  return further({ kind: "repeat", body, atLeastOnce: cursor.take().image === "+", ...cursor.spanFrom(body.start) });
}

/** `|` binds loosest, then `/`, then `*`, `+` and `[test]`. */
export function readPath(cursor: Cursor): PathSyntax {
  const step = (): PathSyntax => withSuffixes(cursor, readAtom(cursor));
  const sequence = (): PathSyntax => joined("sequence", cursor.list(step, "/"));
  return cursor.nested(() => joined("either", cursor.list(sequence, "|")));
}
