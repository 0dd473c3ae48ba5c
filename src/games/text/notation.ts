import type { Expression } from "../../ocl/index.js";
import type { Cursor } from "./cursor.js";
import type { NotationItem } from "./fragment-syntax.js";

function readSpelling(cursor: Cursor): { value: Expression; text: string } {
  const start = cursor.offset;
  // OCL would join a string with the text that follows it.
  const value: Expression = cursor.seesString()
    ? { kind: "literal", value: cursor.string(), ...cursor.spanFrom(start) }
    : cursor.readExpression();
  return { value, text: cursor.string("the text for this value, in single quotes") };
}

function readField(cursor: Cursor): NotationItem {
  const start = cursor.offset;
  const value = cursor.readOperand();
  const spellings = cursor.accept("as", "{") ? cursor.listUpTo("}", () => readSpelling(cursor)) : undefined;
  const hasRuns = cursor.accept("or", "runs");
  const blank = !hasRuns && cursor.accept("or") ? cursor.string("the text for a blank, or 'runs'") : undefined;
  return { kind: "field", value, spellings, blank, hasRuns, ...cursor.spanFrom(start) };
}

function readEach(cursor: Cursor, start: number): NotationItem {
  const seesSeparator = (): boolean => cursor.seesString(2) && cursor.peek(3).image === ")";
  let item = readItem(cursor);
  let among: Expression | undefined;
  if (item.kind === "field" && item.end === item.value.end && !seesSeparator() && cursor.accept(",")) {
    among = item.value;
    item = readItem(cursor);
  }
  const separator = cursor.accept(",") ? cursor.string("a separator in single quotes") : "";
  cursor.expect(")", "It is written each(items, field, 'separator'), where only the field is needed.");
  return { kind: "each", among, item, separator, ...cursor.spanFrom(start) };
}

function readItem(cursor: Cursor): NotationItem {
  return cursor.nested((): NotationItem => {
    const start = cursor.offset;
    if (cursor.seesString()) return { kind: "text", text: cursor.string(), ...cursor.spanFrom(start) };
    if (cursor.accept("each", "(")) return readEach(cursor, start);
    if (cursor.accept("optional", "(")) {
      const items = readNotation(cursor);
      cursor.expect(")");
      return { kind: "optional", items, ...cursor.spanFrom(start) };
    }
    if (!cursor.seesName() && !cursor.sees("(")) throw cursor.mismatch("a field, or a text in single quotes");
    return readField(cursor);
  });
}

/** In a game's file, a notation ends where `seesEnd` says that the next member starts. */
export function readNotation(cursor: Cursor, seesEnd: () => boolean = () => false): NotationItem[] {
  const items = [readItem(cursor)];
  while ((cursor.seesString() || cursor.seesName() || cursor.sees("(")) && !seesEnd()) items.push(readItem(cursor));
  return items;
}
