import { inputError, type MddError, type Position, SourceText } from "../diagnostics/index.js";
import { IMPORT_HINT } from "./faults.js";
import { CODE_MARK, type OutputTag, prepare } from "./tags.js";

/** The part of EJS that mdd uses. `source` is the body of the function, once it has been compiled. */
export type EjsTemplate = new (
  text: string,
  options: { compileDebug: boolean },
) => { source: string; compile(): (locals: object) => string };

/** The lines that `new Function` puts before a body. */
const HEADER_LINES = 2;
/** No token starts so. After it, a program that is cut short fails for one known reason, whatever was left open. */
const STOPPER = "\n@";

/** By words of JavaScript's message. */
const SYNTAX_HINTS = [
  ["'else'", "Write <% } else { %> in one tag."],
  ["import statement", IMPORT_HINT],
] as const;

function syntaxErrorOf(code: string): string | undefined {
  try {
    new Function(code);
    return undefined;
  } catch (problem) {
    return (problem as Error).message;
  }
}

function unmatchedBrackets(at: Position): MddError {
  const hint = "Each { needs one later }, as in <% } %>, and each file(…, () => { needs a <% }) %>.";
  return inputError("template-syntax", "The template's brackets do not match.", at, hint);
}

/** One `.ejs` file, compiled. */
export class TemplateFile {
  readonly source: SourceText;
  readonly outputs: readonly OutputTag[];
  readonly run: (locals: object) => void;
  /** What stack traces call its code. */
  readonly #label: string;
  readonly #code: string;

  constructor(
    /** Within the template, such as `_parts/head.ejs`. */
    readonly path: string,
    uri: string,
    source: SourceText,
    Template: EjsTemplate,
  ) {
    this.source = new SourceText(source.file, source.text.replace(/\r\n?/g, "\n"));
    const { text, outputs } = prepare(this.source);
    this.outputs = outputs;
    this.#label = uri.replace(/[^\w/:.-]/g, "_");
    const template = new Template(`${text}<% //# sourceURL=${this.#label}\n%>`, { compileDebug: false });
    try {
      this.run = template.compile();
      this.#code = template.source;
    } catch (problem) {
      this.#code = template.source;
      throw this.#syntaxError(problem as Error);
    }
  }

  /** The place in this file that a line of a stack trace names, if it names one. */
  positionIn(frame: string): Position | undefined {
    const [, line, column] = /^:(\d+):(\d+)/.exec(frame.split(this.#label)[1] ?? "") ?? [];
    if (line === undefined) return undefined;
    const linesBefore = this.#code.split("\n", Number(line) - HEADER_LINES - 1);
    return this.#positionOf(linesBefore.join("\n").length + Number(column));
  }

  /** The place in the template of an offset in its compiled code. */
  #positionOf(offset: number): Position {
    const mark = [...this.#code.matchAll(CODE_MARK)].findLast(({ index }) => index <= offset);
    if (!mark) return this.source.positionAt(0);
    const start = Number(mark[1]);
    const within = Math.max(0, offset - mark.index - mark[0].length);
    return this.source.positionAt(Math.min(start + within, this.source.text.indexOf("%>", start)));
  }

  /** JavaScript does not say where a syntax error is, so this finds the shortest start of the code that has it. */
  #syntaxError(problem: Error): MddError {
    const code = this.#code;
    const message = syntaxErrorOf(code) ?? problem.message;
    const lineEnds = Array.from(code.matchAll(/\n/g), ({ index }) => index);
    const ending = message === syntaxErrorOf(STOPPER) ? "\n" : STOPPER;
    let [low, high] = [0, lineEnds.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (syntaxErrorOf(code.slice(0, lineEnds[middle]) + ending) === message) high = middle;
      else low = middle + 1;
    }
    const end = lineEnds[low] ?? code.length;
    if (end >= code.lastIndexOf("//# sourceURL="))
      return unmatchedBrackets(this.source.positionAt(this.source.text.trimEnd().length));
    const line = code.slice((lineEnds[low - 1] ?? 0) + 1, end);
    const indent = /^(.*?\/\*@\d+\*\/)?\s*/.exec(line)?.[0].length ?? 0;
    const at = this.#positionOf(end - line.length + indent);
    // A tag that only closes is wrong only if it closes too much, or too little.
    if (/^\}[\s});]*$/.test(line.slice(indent))) return unmatchedBrackets(at);
    const [, hint] = SYNTAX_HINTS.find(([words]) => message.includes(words)) ?? [];
    return inputError("template-syntax", `${message}.`, at, hint);
  }
}
