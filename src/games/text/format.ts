import { error, warning } from "../../diagnostics/index.js";
import { allContents, describeObject, type EObject, positionOf, type Resource } from "../../ecore/index.js";
import type { DomainFormat, WriteContext } from "../../formats/index.js";
import { isBoardGame } from "../language.js";
import { GameOrigin } from "./origins.js";
import { type GameFile, parseGame } from "./reader/index.js";
import { printGame } from "./writer/index.js";

const filesOf = new WeakMap<EObject, GameFile>();

function write({ roots, name, isPartial }: Resource<EObject>, { report }: WriteContext): string[] {
  const [game] = roots;
  if (!game || roots.length > 1 || !isBoardGame(game)) {
    const found =
      game && roots.length === 1 ? `the root is ${describeObject(game)}` : `there are ${roots.length} roots`;
    const hint = "Transform it first, with 'mdd transform --to boardgame', or save it as .xml or .json.";
    report(error("not-expressible", `A .game file holds one board game, but ${found}.`, { file: name }, hint));
    return [];
  }
  const [file, origin] = [filesOf.get(game), game.$origin];
  if (file && origin instanceof GameOrigin && !origin.isEdited && !isPartial)
    return [`${origin.source.text.replace(/\r\n?/g, "\n").trimEnd()}\n`];
  const text = printGame(game, file?.remarks);
  const identified = allContents(roots).find((object) => object.$id !== null);
  if (typeof text !== "string") text.forEach(report);
  else if (identified)
    report(warning("ids-dropped", "A .game file has no xmi:id values: its links go by name.", positionOf(identified)));
  return typeof text === "string" ? [text] : [];
}

/** `.game`, the text for BoardGame models. */
export const gameFormat: DomainFormat = {
  name: "game",
  recognizes: (head) => /^game\s+\S[^{}]*\{/.test(head.replace(/--[^\r\n]*|\/\*[\s\S]*?\*\//g, "").trimStart()),
  read(source, { resource, report }) {
    const file = parseGame(source);
    filesOf.set(file.game, file);
    resource.add(file.game);
    file.problems.forEach(report);
  },
  write,
};
