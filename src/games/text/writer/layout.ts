import { type Anchor, documentationIn, type Remarks } from "../comments.js";
import { BREAK, string } from "./spelling.js";

const WIDTH = 120;
const INDENT = "  ";

export interface Statement {
  readonly anchor?: Anchor;
  readonly documentation?: string | null;
  readonly head: string;
  /** What stands in braces. */
  readonly body?: readonly Statement[];
  readonly otherwise?: readonly Statement[];
}

function wrapped(pieces: readonly string[], first: string, further: string): string[] {
  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + 1 + piece.length <= WIDTH) lines[lines.length - 1] = `${last} ${piece}`;
    else lines.push((last === undefined ? first : further) + piece);
  }
  return lines;
}

/** As comments, if those would be read back as the same text. */
function documentationLines(text: string, indent: string): string[] {
  const mark = `${indent}-- `;
  const lines = text
    .split("\n")
    .flatMap((line, index) => [
      ...(index > 0 ? [mark.trimEnd()] : []),
      ...(line ? wrapped(line.split(" "), mark, mark) : []),
    ]);
  const isFaithful = lines.length > 0 && documentationIn(lines.map((line) => line.trimStart())) === text;
  return isFaithful && !/[^\P{Cc}\n]|\p{Cs}/u.test(text) ? lines : [`${indent}@${string(text)}`];
}

/** Lays statements out in lines, with the comments that they had. */
export class Layout {
  readonly lines: string[] = [];
  readonly #remarks: Map<Anchor, Remarks>;

  constructor(remarks: ReadonlyMap<Anchor, Remarks> = new Map()) {
    this.#remarks = new Map(remarks);
  }

  gap(): void {
    if (!/(?:^|\{)$/.test(this.lines.at(-1) ?? "")) this.lines.push("");
  }

  /** Writes the comments above a statement, and gives those beside it. */
  remarksOn(anchor: Anchor | undefined, indent: string): readonly string[] {
    const remarks = anchor === undefined ? undefined : this.#remarks.get(anchor);
    for (const comment of remarks?.above ?? []) {
      this.gap();
      this.lines.push(indent + (comment.startsWith("--") ? comment.replaceAll("\n", `\n${indent}`) : comment), "");
    }
    return remarks?.beside ?? [];
  }

  write({ anchor, documentation, head, body, otherwise }: Statement, indent = ""): void {
    const { lines } = this;
    const beside = this.remarksOn(anchor, indent);
    if (typeof documentation === "string") lines.push(...documentationLines(documentation, indent));
    const opening = !body ? "" : body.length > 0 || otherwise ? " {" : " { }";
    lines.push(...wrapped((head + opening).split(BREAK), indent, indent + INDENT + INDENT));
    if (beside.length > 0) lines.push([lines.pop(), ...beside].join("  ").replaceAll("\n", " "));
    if (opening !== " {") return;
    this.#writeAll(body ?? [], indent + INDENT);
    if (otherwise) {
      lines.push(`${indent}} else {`);
      this.#writeAll(otherwise, indent + INDENT);
    }
    lines.push(`${indent}}`);
  }

  /** At the top, a blank line parts the kinds of member, and those that have braces. */
  #writeAll(statements: readonly Statement[], indent: string): void {
    const kindOf = ({ anchor }: Statement): unknown => (typeof anchor === "object" ? anchor.$table : "");
    for (const [index, statement] of statements.entries()) {
      const before = statements[index - 1];
      const isSetOff =
        before && (before.body?.length || statement.body?.length || kindOf(before) !== kindOf(statement));
      if (indent === INDENT && isSetOff) this.gap();
      this.write(statement, indent);
    }
  }
}
