import {
  type Diagnostic,
  didYouMean,
  formatDiagnostic,
  formatPosition,
  inputError,
  MddError,
  type Position,
  quote,
  stackLinesOf,
} from "../diagnostics/index.js";
import type { EPackage } from "../ecore/index.js";
import { relativeUri } from "../formats/index.js";
import { isPrintable, thrownFault, unprintable } from "./faults.js";
import { type GeneratedFile, OutputPaths, tidyPath } from "./output-path.js";
import { findRegions } from "./regions.js";
import type { OutputTag } from "./tags.js";
import type { TemplateFile } from "./template-file.js";
import { indent } from "./text-helpers.js";

type Locals = Readonly<Record<string, unknown>>;

const MAX_INCLUDE_DEPTH = 500;

function indented(text: string, by: string): string {
  const block = text === "" || text.endsWith("\n") ? text : `${text}\n`;
  return by === "" ? block : indent(block, by);
}

/** The path in the template that `name` means in the file at `from`. */
function pathFrom(from: string, name: string): string {
  const steps = from.split("/").slice(0, -1);
  for (const step of tidyPath(name).split("/")) {
    if (step === ".." && steps.length > 0 && steps.at(-1) !== "..") steps.pop();
    else steps.push(step);
  }
  return steps.join("/");
}

/** One run of a template's files over one model. */
export class Rendering {
  readonly files: GeneratedFile[] = [];
  readonly problems = new Map<string, Diagnostic>();
  readonly #paths = new OutputPaths();
  /** Where text goes now: to a file, or to the result of an include. */
  #output = "";
  #depth = 0;

  constructor(
    readonly templates: ReadonlyMap<string, TemplateFile>,
    readonly globals: Locals,
    readonly metamodel: readonly EPackage[],
    /** The place in the helpers that a line of a stack trace names. */
    readonly helperPositionIn: (frame: string) => Position | undefined,
  ) {}

  /** Runs a template, whose own text goes to `path`. A fault ends that template only, so that all are reported. */
  render(template: TemplateFile, path: string): void {
    try {
      const text = this.#capture(() => this.#run(template, this.globals));
      if (text.trim() !== "") this.#addFile(path, text, { file: template.source.file });
    } catch (problem) {
      if (!(problem instanceof MddError) || problem.kind === "usage") throw problem;
      // Several files may run into one fault of an include or a helper.
      for (const fault of problem.diagnostics) this.problems.set(formatDiagnostic(fault), fault);
    }
  }

  #capture(write: () => void): string {
    const outer = this.#output;
    this.#output = "";
    try {
      write();
      return this.#output;
    } finally {
      this.#output = outer;
    }
  }

  #run(template: TemplateFile, given: Locals): void {
    const locals = {
      ...given,
      file: (path: unknown, body: unknown) => this.#file(path, body),
      include: (name: unknown, more?: Locals) => this.#include(template, String(name), { ...given, ...more }),
    };
    // EJS's code looks names up among the locals first, so this `__append` takes the place of its own.
    const hooks = {
      __append: (text: string) => {
        this.#output += text;
      },
      $print: (index: number, value: unknown, owner?: () => unknown) => this.#print(template, index, value, owner),
    };
    try {
      template.run({ ...locals, ...hooks });
    } catch (problem) {
      const { inTemplate, inHelper } = this.#placesOf(problem);
      const at = inTemplate ?? { file: template.source.file };
      if (!(problem instanceof MddError)) {
        // A helper sees none of the template's names.
        const fault = thrownFault(problem, inHelper ?? at, inHelper ? [] : Object.keys(locals), this.metamodel);
        throw new MddError([inHelper ? { ...fault, details: [`called from ${formatPosition(at)}`] } : fault]);
      }
      if (problem.kind === "usage") throw problem;
      throw new MddError(problem.diagnostics.map((diagnostic) => ({ ...diagnostic, at: diagnostic.at ?? at })));
    }
  }

  /** The innermost place in any template that the stack trace of `problem` names, and in a helper that it called. */
  #placesOf(problem: unknown): { inTemplate?: Position; inHelper?: Position } {
    const templates = [...this.templates.values()];
    let inHelper: Position | undefined;
    for (const frame of stackLinesOf(problem)) {
      const [inTemplate] = templates.flatMap((template) => template.positionIn(frame) ?? []);
      if (inTemplate) return { inTemplate, inHelper };
      inHelper ??= this.helperPositionIn(frame);
    }
    return { inHelper };
  }

  #print(template: TemplateFile, index: number, value: unknown, owner?: () => unknown): void {
    const { expression, offset, indent: by } = template.outputs[index] as OutputTag;
    if (!isPrintable(value))
      throw new MddError([
        unprintable(expression, value, owner?.(), template.source.positionAt(offset), this.metamodel),
      ]);
    const text = String(value ?? "");
    this.#output += by === undefined ? text : indented(text, by);
  }

  #file(path: unknown, body: unknown): null {
    if (typeof path !== "string" || typeof body !== "function") {
      const hint = 'Write <% file("a/b.txt", () => { %>…<% }) %>.';
      throw inputError("template-fault", "file() takes a path and a function.", undefined, hint);
    }
    let result: unknown;
    const printed = this.#capture(() => {
      result = body();
    });
    if (result instanceof Promise) throw inputError("template-fault", "The function of file() cannot be async.");
    this.#addFile(path, printed === "" && typeof result === "string" ? result : printed);
    return null;
  }

  #addFile(written: string, text: string, at?: Position): void {
    const path = tidyPath(written);
    const objection = this.#paths.claim(path);
    if (objection) throw inputError("bad-output-path", `The path ${quote(written)} ${objection}.`, at);
    const { fault } = findRegions(text);
    if (fault) throw inputError("bad-region", fault.message, at, `It would be line ${fault.line} of ${quote(path)}.`);
    this.files.push({ path, text });
  }

  #include(from: TemplateFile, name: string, locals: Locals): string {
    const withExtension = name.endsWith(".ejs") ? name : `${name}.ejs`;
    const template = this.templates.get(pathFrom(from.path, withExtension));
    if (!template) {
      const names = [...this.templates.keys()].map((path) =>
        relativeUri(`file:///${path}`, `file:///${from.path}`).replace(/\.ejs$/, ""),
      );
      const hint = didYouMean(name, names);
      throw inputError("unknown-include", `The template has no file ${quote(withExtension)}.`, undefined, hint);
    }
    if (this.#depth >= MAX_INCLUDE_DEPTH)
      throw inputError("template-fault", `Includes nest more than ${MAX_INCLUDE_DEPTH} deep.`);
    this.#depth++;
    try {
      return this.#capture(() => this.#run(template, locals));
    } finally {
      this.#depth--;
    }
  }
}
