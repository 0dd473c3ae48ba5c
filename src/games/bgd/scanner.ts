import { inputError, type SourceText } from "../../diagnostics/index.js";
import { INTEGER, NAME, STRING, type Word } from "../imperative/base-parser.js";
import type { Comment } from "../imperative/text-format.js";

export const DECIMAL = "a decimal number";
export const LINE_END = "the end of the line";
export const INDENT = "an indented line";
export const DEDENT = "the end of the block";

export const SPELLINGS =
  `PIECE BOARD PLAYER RULE FUNCTION global def __init__ return break continue if elseif else while for
  OR AND NOT YES NO NIL := : = ~= < <= > >= + - * / % ( ) [ ] , .`.split(/\s+/);

const TAB_WIDTH = 4;
const WORD = /@@(.*)|([\p{L}_][\p{L}\d_]*)|(\d+(?:\.\d+)?)|('[^']*'?)|:=|[~<>=!]=|&&|\|\||\/\/|\S/gsu;

/** The words of a text, with the ends of its lines and the changes of its indentation among them. */
export function scan(source: SourceText): { words: Word[]; comments: Comment[] } {
  const words: Word[] = [];
  const comments: Comment[] = [];
  const levels: number[] = [];
  const fault = (message: string, offset: number, hint?: string) =>
    inputError("syntax", message, source.positionAt(offset), hint);
  const mark = (type: string, offset: number): number => words.push({ type, text: "", offset });

  const indent = (margin: string, offset: number): void => {
    const width = margin.replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
    const isDeeper = width > (levels.at(-1) ?? width);
    if (isDeeper) mark(INDENT, offset);
    if (isDeeper || levels.length === 0) levels.push(width);
    if (!levels.includes(width)) {
      const hint = `The open blocks are indented by ${levels.join(", ")} columns, where a tab is ${TAB_WIDTH}.`;
      throw fault(`This line is indented by ${width}, which matches no open block.`, offset, hint);
    }
    for (; levels.at(-1) !== width; levels.pop()) mark(DEDENT, offset);
  };

  let end = 0;
  for (const { 0: line, index: start } of source.text.matchAll(/[^\r\n]+/g)) {
    for (const { 0: text, 1: comment, 2: name, 3: number, 4: string, index } of line.matchAll(WORD)) {
      const offset = start + index;
      if (comment !== undefined) {
        comments.push({ text: comment.replace(/^ /, "").trimEnd(), offset });
        continue;
      }
      if (end <= start) indent(line.slice(0, index), offset);
      if (string && !/^'.*'$/s.test(string)) throw fault("This string has no closing quote on its line.", offset);
      const open = name ? NAME : number ? (number.includes(".") ? DECIMAL : INTEGER) : string && STRING;
      words.push({ type: open && !SPELLINGS.includes(text) ? open : text, text, offset });
      end = offset + text.length;
    }
    if (end > start) mark(LINE_END, end);
  }
  for (let open = levels.length; open > 1; open--) mark(DEDENT, end);
  return { words, comments };
}
