// From a BGGL model to a console program, whose one exported routine is `run`.
import { byPosition, type Diagnostic, quote, throwIfErrors } from "../../diagnostics/index.js";
import type { EObject } from "../../ecore/index.js";
import { DEPTH, Identifiers, runtime } from "../imperative/lowering.js";
import { nodeOf } from "../imperative/nodes.js";
import { textTable } from "../program/build.js";
import type { Program, Routine } from "../program/model.js";
import { instantiate, type Terminal } from "../program/run.js";
import { javascriptOf } from "../program/typescript.js";
import board from "./board.program?raw";
import { Declarations } from "./declarations.js";
import { StatementLowering } from "./statements.js";
import type * as Syntax from "./syntax.js";
import terminalSupport from "./terminal.program?raw";

const MOST_STEPS = 200_000_000;

export function checkBggl(root: EObject): Diagnostic[] {
  return lowered(nodeOf<Syntax.Program>(root)).problems;
}

/** Throws an MddError with the errors of `checkBggl`. */
export function compileBggl(root: EObject): Program {
  const { own, problems } = lowered(nodeOf<Syntax.Program>(root));
  throwIfErrors(problems);
  const support = runtime([board, terminalSupport], MOST_STEPS, "with no input");
  return { ...own, fields: [...support.fields, ...own.fields], routines: [...own.routines, ...support.routines] };
}

/**
 * Runs a program to its end. `readLine` waits for a line, and gives undefined at the end of the input. A fault, the end
 * of the input among them, is thrown as an MddError with its place.
 */
export function runBggl(root: EObject, print: (line: string) => void, readLine: () => string | undefined): void {
  const program = compileBggl(root);
  let words: string[] = [];
  const readWord = (): string => {
    while (words.length === 0) {
      const line = readLine();
      if (line === undefined) return "";
      words = (line.match(/\S+/g) ?? []).reverse();
    }
    return words.pop() as string;
  };
  const terminal: Terminal = { print, readWord };
  instantiate<{ run(): void }>(javascriptOf(program), program.places, terminal).run();
}

function lowered({ members, game }: Syntax.Program): { own: Program; problems: Diagnostic[] } {
  const declarations = new Declarations();
  const top = new StatementLowering(declarations);
  const identifiers = new Identifiers("func");
  const signatures = members.flatMap((node) =>
    node.kind === "Declaration" ? [] : { node, identifier: identifiers.take(node.name) },
  );
  for (const signature of signatures) {
    const { name } = signature.node;
    if (!declarations.routines.has(name)) declarations.routines.set(name, signature);
    else top.report(signature.node, "duplicate-name", `There is already a function or a rule ${quote(name)}.`);
  }
  const { fields, start } = top.globals(members.filter((member) => member.kind === "Declaration"));
  const body = [...start, ...top.block(game.body)];
  const routines: Routine[] = [
    { name: "playGame", isExported: false, parameters: [DEPTH], result: "void", body, comment: game.comment },
  ];
  const problems = [...top.problems];
  for (const { node, identifier } of signatures) {
    const lowering = new StatementLowering(declarations, node);
    routines.push(lowering.routine(node, identifier));
    problems.push(...lowering.problems);
  }
  const names = [textTable("PIECES", declarations.names.piece), textTable("PLAYERS", declarations.names.player)];
  return {
    own: { fields: [...names, ...declarations.boards, ...fields], routines, places: declarations.places.all },
    problems: problems.sort(byPosition),
  };
}
