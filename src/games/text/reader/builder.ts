import { type Diagnostic, error, MddError, note, quote } from "../../../diagnostics/index.js";
import { append, type EClass, type EObject, isSet, write } from "../../../ecore/index.js";
import { type Anchor, Comments, documentationIn } from "../comments.js";
import type { Cursor } from "../cursor.js";
import { EXPRESSION, piecesTaken } from "../embedding.js";
import { GameOrigin, type ParsedValue } from "../origins.js";
import { Links } from "./links.js";

const MOST_ERRORS = 20;

/** Makes the objects of one `.game` file, and keeps their places, their comments and what is wrong. */
export class Builder {
  readonly origin: GameOrigin;
  readonly comments: Comments;
  readonly links = new Links(this);
  readonly problems: Diagnostic[] = [];

  constructor(readonly cursor: Cursor) {
    this.origin = new GameOrigin(cursor.source);
    this.comments = new Comments(cursor.source.text);
  }

  get isHopeless(): boolean {
    return this.problems.length >= MOST_ERRORS;
  }

  add(problem: Diagnostic): void {
    const last = this.problems.at(-1)?.at;
    if (last?.line !== problem.at?.line || last?.column !== problem.at?.column) this.problems.push(problem);
    if (!this.isHopeless) return;
    const at = { file: this.cursor.source.file };
    throw new MddError([note("too-many-errors", `Reading stopped after ${MOST_ERRORS} errors.`, at)]);
  }

  report(code: string, message: string, offset: number, hint?: string): void {
    this.add(error(code, message, this.cursor.source.positionAt(offset), hint));
  }

  create<T extends EObject>(eClass: EClass<T>, offset = this.cursor.offset): T {
    const object = eClass.create();
    this.origin.adopt(object, offset);
    return object;
  }

  /** Sets a feature, or adds to it, with the value that starts at `offset`. */
  set(object: EObject, featureName: string, value: unknown, offset: number, parsed?: ParsedValue): void {
    const slot = object.$table.requireSlot(featureName);
    if (!slot.many && isSet(object, slot))
      this.report("too-many-values", `The ${featureName} is given a second time.`, offset, "Keep one of the two.");
    this.origin.mark(object, featureName, offset, parsed);
    if (value !== null) (slot.many ? append : write)(object, slot, value);
  }

  /** `?` is a name that is not chosen yet. */
  name(object: EObject, featureName = "name"): void {
    const { cursor } = this;
    const offset = cursor.offset;
    this.set(object, featureName, cursor.accept("?") ? null : cursor.name(), offset);
  }

  /** Strings that follow each other are one. */
  string(object: EObject, featureName: string): void {
    const { cursor } = this;
    const offset = cursor.offset;
    let text = cursor.string();
    while (cursor.seesString()) text += cursor.string();
    this.set(object, featureName, text, offset);
  }

  /** `'Kk'` is a list of characters, and `['WK', 'BK']` one of any texts. */
  symbols(object: EObject, featureName: string): void {
    const { cursor } = this;
    const offset = cursor.offset;
    const symbols = cursor.accept("[") ? cursor.listUpTo("]", () => cursor.string()) : charactersOf(cursor.string());
    for (const symbol of symbols) this.set(object, featureName, symbol, offset);
  }

  /** An expression or the like. `?` is one that is not written yet, and `?'text'` one that is kept as it is. */
  fragment(objects: EObject | readonly EObject[], featureName: string, { grammar, read } = EXPRESSION): void {
    const { cursor } = this;
    const start = cursor.offset;
    let parsed: ParsedValue | undefined;
    let value: string | null;
    if (cursor.accept("?")) value = cursor.seesString() ? cursor.string() : null;
    else {
      parsed = { grammar, tree: read(cursor), value: piecesTaken(cursor, start).join(" ") };
      value = parsed.value;
    }
    for (const object of [objects].flat()) {
      if (value === null && object.$table.requireSlot(featureName).many)
        this.report("syntax", `${quote("?")} cannot stand in a list.`, start, "Write ?'' for a blank.");
      this.set(object, featureName, value, start, parsed);
    }
  }

  /** Reads what `@'text'` may document, where there is no room for a comment. */
  documented<T extends Anchor | undefined>(read: () => T, comment?: string): T {
    const { cursor } = this;
    const offset = cursor.offset;
    const text = cursor.accept("@") ? cursor.string("the documentation, in single quotes") : comment;
    const made = read();
    if (text !== undefined && typeof made === "object") this.set(made, "documentation", text, offset);
    return made;
  }

  /** Reads a statement, and gives what it makes the comments around it. */
  statement<T extends Anchor | undefined>(read: () => T): T {
    const { lines, remarks } = this.comments.open(this.cursor.offset);
    const isDocumentation = lines.length > 0 && !this.cursor.sees("@");
    const made = this.documented(read, isDocumentation ? documentationIn(lines) : undefined);
    if (lines.length > 0 && !(isDocumentation && typeof made === "object")) remarks.above.push(lines.join("\n"));
    this.comments.attach(made, remarks);
    return made;
  }
}

/** A character keeps its accents and variation selectors, and an emoji its skin tone and joined parts. */
export function charactersOf(text: string): string[] {
  const tail = "[\\u0300-\\u036f\\u20d0-\\u20ff\\ufe00-\\ufe0f\\u{1f3fb}-\\u{1f3ff}]";
  return text.match(new RegExp(`.(?:${tail}|\\u200d.)*`, "gsu")) ?? [];
}
