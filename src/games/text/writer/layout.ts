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

/** How bad a break before each piece would be: worse within brackets, and better before `and` or after a comma. */
function costsOfBreaks(pieces: readonly string[]): number[] {
  let depth = 0;
  return pieces.map((piece, index) => {
    const isJoint = /^(?:and|or|then|else|when|\|)$/.test(piece) || pieces[index - 1]?.endsWith(",");
    const cost = depth + (isJoint ? 0 : 2);
    for (const [bracket] of piece.replace(/'(?:[^'\\]|\\.)*'/g, "").matchAll(/[()[\]{}]/g))
      depth += "([{".includes(bracket) ? 1 : -1;
    return cost;
  });
}

function wrapped(pieces: readonly string[], first: string, further: string, costs: readonly number[] = []): string[] {
  const lines: string[] = [];
  for (let start = 0; start < pieces.length; ) {
    const lead = start === 0 ? first : further;
    let [end, width, best] = [start, lead.length - 1, start + 1];
    for (; end < pieces.length; end++) {
      if (end > start && (width < WIDTH / 3 || (costs[end] ?? 0) <= (costs[best] ?? 0))) best = end;
      width += 1 + (pieces[end] as string).length;
      if (width > WIDTH) break;
    }
    if (end === pieces.length) best = end;
    lines.push(lead + pieces.slice(start, best).join(" "));
    start = best;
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
    const pieces = (head + opening).split(BREAK);
    lines.push(...wrapped(pieces, indent, indent + INDENT + INDENT, costsOfBreaks(pieces)));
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
