import { type Diagnostic, MddError, SourceText, throwIfErrors } from "../../../diagnostics/index.js";
import { type EObject, equals } from "../../../ecore/index.js";
import type { BoardGame } from "../../generated/board-game.js";
import { type Anchor, END_OF_FILE, type Remarks } from "../comments.js";
import { NOTATION } from "../embedding.js";
import { impliesMain, leftOver, MAIN_LEVEL, sameList } from "../implied.js";
import { LEVEL_LINKS } from "../keywords.js";
import { parseGame } from "../reader/index.js";
import { Layout, type Statement } from "./layout.js";
import { firstDifference, loss, lossesOf } from "./losses.js";
import { isBareStandIn, memberStatement } from "./members.js";
import { BREAK, longString, name, option, words } from "./spelling.js";

type Game = BoardGame.GameEngine;

/** Without the level main, where the reader would add the same. */
function writtenLevels(game: Game): EObject[] {
  const [others, last] = [game.levels.slice(0, -1), game.levels.at(-1)];
  const isPlain = last?.name === MAIN_LEVEL && last.documentation === null && !last.override && !last.inherited;
  const rest = leftOver(game, others);
  const isImplied =
    isPlain &&
    impliesMain(game, others) &&
    Object.values(LEVEL_LINKS).every((list) => sameList(last[list], rest[list]));
  return isImplied ? others : game.levels;
}

function gameStatement(game: Game, isLeftOut: (member: EObject) => boolean): Statement {
  const property = (anchor: string, head: string | false | undefined): Statement[] => (head ? [{ anchor, head }] : []);
  const text = (keyword: "description" | "author" | "setup"): Statement[] =>
    property(keyword, game[keyword] !== null && `${keyword} ${longString(game[keyword])}`);
  const members = [
    ...[game.definitions, game.board ? [game.board] : [], game.dynamicGameElements, game.staticGameElements],
    ...[game.gamePlayers, game.variables, game.gameState, game.events, game.actions, game.gameRules, game.goals],
    writtenLevels(game),
  ].flatMap((list): EObject[] => list.filter((member) => !isLeftOut(member)));
  return {
    anchor: game,
    documentation: game.documentation,
    head: words(`game ${name(game.gameName)}`, game.extends !== null && `extends ${name(game.extends)}`),
    body: [
      ...text("description"),
      ...text("author"),
      ...property("drop", game.drops.length > 0 && `drop ${game.drops.map((one) => name(one)).join(`,${BREAK}`)}`),
      ...members.map(memberStatement),
      ...property("no", impliesMain(game, game.levels) && `no level ${MAIN_LEVEL}`),
      ...property("notation", option("notation", game.notation, NOTATION)),
      ...text("setup"),
    ],
  };
}

/** What `text` fails to give back of the game, if anything. */
function whatIsLost(text: string, game: Game): Diagnostic | undefined {
  try {
    const read = parseGame(new SourceText("", text));
    throwIfErrors(read.problems);
    return equals(read.game, game) ? undefined : firstDifference(game, read.game);
  } catch (problem) {
    if (!(problem instanceof MddError)) throw problem;
    const details = problem.diagnostics
      .slice(0, 1)
      .flatMap(({ at, message }) => [at?.excerpt?.text ?? [], message].flat());
    return { ...loss(game, "all that this game holds"), details };
  }
}

/** A text that is read as an equal game, or else what stands in the way. */
export function printGame(game: Game, remarks?: ReadonlyMap<Anchor, Remarks>): string | Diagnostic[] {
  const losses = lossesOf(game);
  if (losses.length > 0) return losses;
  let lost: Diagnostic | undefined;
  // Stand-ins need not be written if the reader would make the same, in the same order.
  for (const isLeftOut of [isBareStandIn, () => false]) {
    const layout = new Layout(remarks);
    layout.write(gameStatement(game, isLeftOut));
    layout.remarksOn(END_OF_FILE, "");
    const text = `${layout.lines.join("\n").trimEnd()}\n`;
    lost = whatIsLost(text, game);
    if (!lost) return text;
  }
  return lost ? [lost] : [];
}
