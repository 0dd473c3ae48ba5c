// Prepares a template's text for EJS: mdd's rules for white space, and the hooks that let a fault be placed.
import { inputError, type SourceText } from "../diagnostics/index.js";

/** Stands before each tag's code, and holds that code's offset in the template. */
export const CODE_MARK = /\/\*@(\d+)\*\//g;

/** A `<%= … %>` or `<%- … %>` tag. */
export interface OutputTag {
  readonly offset: number;
  readonly expression: string;
  /** For an include that has a line to itself, the white space before it. */
  readonly indent: string | undefined;
}

interface Tag {
  readonly kind: "control" | "comment" | "output";
  readonly code: string;
  readonly codeOffset: number;
  /** The text since the tag before. */
  before: string;
  indent?: string;
}

const TAG = /<%%|<%([=\-_#]?)(?:([\s\S]*?)([-_]?)%>)?/g;
const LONE_INCLUDE = /^\s*include\s*\([^()]*\);?\s*$/;
const BLANK = /^[ \t]*$/;
const REST_OF_LINE = /^[ \t]*(\n|$)/;
/** `book.author.name`, split before its last step. */
const NAVIGATION = /^([A-Za-z_$][\w$]*(?:\??\.[\w$]+|\[\d+\])*)\??\.([\w$]+)$/;

export function lastStepOf(expression: string): string | undefined {
  return NAVIGATION.exec(expression)?.[2];
}

/** The tags in order, and then an empty comment that holds the text after the last. */
function scan(source: SourceText): Tag[] {
  const tags: (Tag & { opener?: string; closer?: string })[] = [];
  let end = 0;
  for (const { 0: whole, 1: opener, 2: code, 3: closer, index } of source.text.matchAll(TAG)) {
    if (opener === undefined) continue;
    if (code === undefined || /<%(?!%)/.test(code)) {
      throw inputError("template-syntax", "This tag is not closed.", source.positionAt(index), "End it with %>.");
    }
    const kind = opener === "#" ? "comment" : opener === "=" || opener === "-" ? "output" : "control";
    tags.push({
      kind,
      code,
      codeOffset: index + 2 + opener.length,
      before: source.text.slice(end, index),
      opener,
      closer,
    });
    end = index + whole.length;
  }
  tags.push({ kind: "comment", code: "", codeOffset: source.text.length, before: source.text.slice(end) });
  const lines = linesOfTheirOwn(tags);
  for (const [index, tag] of tags.entries()) {
    const closer = tags[index - 1]?.closer;
    if (lines.ended.has(tag)) tag.before = tag.before.replace(REST_OF_LINE, "");
    else if (closer) tag.before = tag.before.replace(closer === "_" ? /^[ \t]*\n?/ : /^\n/, "");
    if (lines.begun.has(tag) || tag.opener === "_") tag.before = withoutIndent(tag.before);
  }
  return tags;
}

function withoutIndent(text: string): string {
  let end = text.length;
  while (text[end - 1] === " " || text[end - 1] === "\t") end--;
  return text.slice(0, end);
}

/** Finds the lines that hold only control tags, or only an include: the tags in them, and the tags after them. */
function linesOfTheirOwn(tags: readonly Tag[]): { begun: Set<Tag>; ended: Set<Tag> } {
  const [begun, ended] = [new Set<Tag>(), new Set<Tag>()];
  const last = tags.length - 1;
  const endsLine = (index: number): boolean => {
    const ending = REST_OF_LINE.exec(tags[index + 1]?.before ?? "")?.[1];
    return ending === "\n" || (ending === "" && index + 1 === last);
  };
  for (const [first, tag] of tags.slice(0, last).entries()) {
    const lineStart = tag.before.lastIndexOf("\n") + 1;
    const indent = tag.before.slice(lineStart);
    if ((lineStart === 0 && first > 0) || !BLANK.test(indent)) continue;
    let next = first + 1;
    if (tag.kind === "output") {
      if (!/^\s*include\s*\(/.test(tag.code) || !endsLine(first)) continue;
      tag.indent = indent;
    } else {
      while (next < last && tags[next]?.kind !== "output" && BLANK.test(tags[next]?.before ?? "")) next++;
      if (!endsLine(next - 1)) continue;
    }
    for (const member of tags.slice(first, next)) begun.add(member);
    ended.add(tags[next] as Tag);
  }
  return { begun, ended };
}

/** The text for EJS, in which each output tag has become a call of `$print` with its index in `outputs`. */
export function prepare(source: SourceText): { text: string; outputs: OutputTag[] } {
  const outputs: OutputTag[] = [];
  const rewrite = ({ kind, code, codeOffset, indent }: Tag): string => {
    const mark = `/*@${codeOffset}*/`;
    if (kind === "comment") return "<%# %>";
    if (kind === "control" && LONE_INCLUDE.test(code)) {
      const hint = "To print it, start the tag with <%=.";
      throw inputError(
        "template-syntax",
        "The text of this include would be lost.",
        source.positionAt(codeOffset),
        hint,
      );
    }
    if (kind === "control") return `<% ${mark}${code}\n%>`;
    const written = code.replace(/;\s*$/, "");
    const expression = written.trim();
    const offset = codeOffset + written.indexOf(expression);
    if (expression === "") throw inputError("template-syntax", "This tag prints nothing.", source.positionAt(offset));
    const owner = NAVIGATION.exec(expression)?.[1];
    const index = outputs.push({ offset, expression, indent }) - 1;
    return `<% $print(${index}, (${mark}${written}\n)${owner ? `, () => ${owner}` : ""}); %>`;
  };
  const text = scan(source)
    .map((tag) => tag.before + rewrite(tag))
    .join("");
  return { text, outputs };
}
