import {
  closest,
  count,
  type Diagnostic,
  error,
  quote,
  type SourceText,
  throwIfErrors,
  warning,
} from "../../diagnostics/index.js";
import { fileNameOf, folderOf, resolveUri } from "../../formats/index.js";
import type { Expression } from "../../ocl/index.js";
import type { Workspace } from "../../workspace/index.js";
import { locateTransformation } from "../files.js";
import type { Setup } from "../transformation.js";
import { type Machine, machineOf } from "./machine.js";
import { type Helper, type Named, placeOf, type RuleDeclaration, type Unit } from "./syntax/ast.js";
import { parseAtl } from "./syntax/parser.js";
import { nodeAtDepth } from "./syntax/walk.js";

/** `a + b + …` nests to the left without any parenthesis, and compiling it recurses. */
const LONGEST_CHAIN = 1000;

/** A module, a query or a library, with its libraries and the modules that are laid over it. */
export interface Program {
  readonly uri: string;
  /** The URIs of all its files. */
  readonly uris: readonly string[];
  readonly main: Unit;
  readonly machine: Machine;
  /** Of a query. */
  readonly body?: Expression;
  /** Of two that answer to the same call, the later holds. */
  readonly helpers: readonly Helper[];
  readonly rules: readonly RuleDeclaration[];
  readonly warnings: readonly Diagnostic[];
}

class ProgramReader {
  readonly problems: Diagnostic[] = [];
  /** Each after those that it uses. */
  readonly units: Unit[] = [];
  readonly seen = new Set<string>();

  constructor(
    readonly workspace: Workspace,
    readonly libraries: Readonly<Record<string, string>>,
  ) {}

  /** Undefined for a file that has been read, or has a syntax error. */
  read(uri: string): Unit | undefined {
    if (this.seen.has(uri)) return undefined;
    this.seen.add(uri);
    const { result: unit, diagnostics } = parseAtl(this.workspace.locator.readSource(uri));
    this.problems.push(...diagnostics);
    if (!unit) return undefined;
    for (const used of unit.uses) {
      const library = this.#findLibrary(used, uri, unit.source);
      if (library) this.read(library);
    }
    this.#checkRuleNames(unit);
    this.#checkDepth(unit);
    this.units.push(unit);
    return unit;
  }

  #findLibrary({ name, start }: Named, user: string, source: SourceText): string | undefined {
    const { locator } = this.workspace;
    if (Object.hasOwn(this.libraries, name)) return locator.locate(this.libraries[name] as string);
    const files = [folderOf(user), ...locator.library("transformations")].flatMap((folder) => locator.filesIn(folder));
    const wanted = `${name.split("::").at(-1)}.atl`;
    // To EMFTVM, `lib::Strings` is a path.
    const nested = resolveUri(`./${name.split("::").map(encodeURIComponent).join("/")}.atl`, user);
    const found =
      (locator.isFile(nested) ? nested : undefined) ??
      files.find((file) => fileNameOf(file) === wanted) ??
      files.find((file) => fileNameOf(file).toLowerCase() === wanted.toLowerCase());
    if (found) return found;
    const meant = closest(wanted, files.map(fileNameOf))?.replace(/\.atl$/, "");
    const hint = meant
      ? `Did you mean ${quote(meant)}?`
      : `Put ${wanted} beside this file, or pass --library ${name}=FILE.`;
    this.problems.push(
      warning("unknown-library", `There is no library ${quote(name)}.`, source.positionAt(start), hint),
    );
    return undefined;
  }

  #checkDepth(unit: Unit): void {
    const deepest = nodeAtDepth(unit, LONGEST_CHAIN);
    if (!deepest) return;
    const message = `This starts a chain of more than ${count(LONGEST_CHAIN, "operation")}.`;
    this.problems.push(
      error("too-deep", message, unit.source.positionAt(deepest.start), "Move parts of it to helpers."),
    );
  }

  #checkRuleNames({ rules }: Unit): void {
    const names = new Set<string>();
    for (const rule of rules) {
      if (names.has(rule.name)) {
        this.problems.push(error("duplicate-rule", `There is already a rule ${quote(rule.name)}.`, placeOf(rule)));
      }
      names.add(rule.name);
    }
  }
}

export function readProgram(workspace: Workspace, uri: string, setup: Setup): Program {
  const { libraries = {}, superimpose = [] } = setup;
  const reader = new ProgramReader(workspace, libraries);
  // It is missing only where there are errors, which are thrown below.
  const main = reader.read(uri) as Unit;
  for (const layer of superimpose) reader.read(locateTransformation(workspace, layer));
  const layered = reader.units.splice(0);
  // ATL loads a library that it is given whether or not anything uses it.
  for (const library of Object.values(libraries)) reader.read(workspace.locator.locate(library));
  throwIfErrors(reader.problems);
  const units = [...reader.units, ...layered];
  const rules = new Map(units.flatMap((unit) => unit.rules.map((rule) => [rule.name, rule])));
  return {
    uri,
    uris: [...reader.seen],
    main,
    body: main.body,
    machine: machineOf(main.source.text),
    helpers: units.flatMap(({ helpers }) => helpers),
    rules: [...rules.values()],
    warnings: reader.problems,
  };
}
