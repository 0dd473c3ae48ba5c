// What is allowed, but seldom meant.
import { type Diagnostic, quote, warning } from "../../diagnostics/index.js";
import type { BoardGame } from "../generated/board-game.js";
import { classOf, narrowed, type Outline, placeOf, setsAround } from "./outline.js";
import { claimOf, isFill, isNeutral } from "./symbols.js";

/** `piece Fox 'F'` is the first player's fox, which is seldom meant, and a setup with it would be wrong in silence. */
function symbolWarnings(game: BoardGame.GameEngine): Diagnostic[] {
  const players = game.gamePlayers;
  if (players.length < 2 || players.some((player) => player.count?.trim())) return [];
  const isUnclear = (kind: BoardGame.MovableElement): boolean =>
    kind.symbols.length === 1 &&
    !isNeutral(kind) &&
    !isFill(kind) &&
    players.every((player) => claimOf(player, kind, game) === 1);
  return game.dynamicGameElements
    .filter(isUnclear)
    .map((kind) =>
      warning(
        "one-symbol",
        `${quote(kind.name)} has one symbol, so ${quote(kind.symbols[0] ?? "")} stands only for those of ${quote(players[0]?.name ?? "")}.`,
        placeOf(kind, "symbols"),
        `Give a symbol for each player, or write 'pieces ${kind.name}' in the braces of the one who has it, or make it 'neutral'.`,
      ),
    );
}

/** A die that nothing stops is rolled for ever. */
function chanceWarnings(outline: Outline): Diagnostic[] {
  const actions = outline.all("Action");
  if (outline.levels.length > 1 || actions.every(({ chance }) => chance)) return [];
  const canForbid = (clause: BoardGame.Clause): boolean => {
    const among = narrowed(clause, "Choose")?.among;
    return among ? !/^[\d\s.]+$/.test(among) : ["Require", "Ensure", "If", "For", "Raise"].includes(classOf(clause));
  };
  const isEndless = (action: BoardGame.Action): boolean =>
    action.chance &&
    action.clauses.length > 0 &&
    !action.clauses.some(canForbid) &&
    setsAround(action).length === 0 &&
    !outline.all("Rules").some(({ triggers }) => triggers.includes(action));
  return actions
    .filter(isEndless)
    .map((action) =>
      warning(
        "endless-chance",
        `Chance can always take ${quote(action.name)}, and it goes first, so no player ever moves.`,
        placeOf(action),
        "Let it wait for its time, as in 'require pips = 0', with 'rule pickUp: on turnEnd { pips := 0 }'.",
      ),
    );
}

export function warningsOf(outline: Outline): Diagnostic[] {
  return [...symbolWarnings(outline.root), ...chanceWarnings(outline)];
}
