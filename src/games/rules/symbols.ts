import { count, inputError, quote } from "../../diagnostics/index.js";
import type { KindInfo } from "../game-info.js";
import type { BoardGame } from "../generated/board-game.js";
import type { Lowering } from "./lowering.js";
import { nameOf, narrowed, placeOf } from "./outline.js";

export const isNeutral = (element: BoardGame.GameElement): boolean =>
  !!narrowed(element, "NonMovableElement") || (element as BoardGame.MovableElement).neutral;

export const isFill = (element: BoardGame.GameElement): boolean =>
  !narrowed(element, "NonMovableElement") && !!(element as BoardGame.MovableElement).fill?.trim();

/** 0 where a player lists the kind among some of the pieces, 1 where it has all, and 2 where it lists only others. */
export function claimOf(
  { movableElements }: BoardGame.Player,
  kind: BoardGame.GameElement,
  game: BoardGame.GameEngine,
): number {
  if (movableElements.length === 0 || movableElements.length >= game.dynamicGameElements.length) return 1;
  return movableElements.some((listed) => listed === kind) ? 0 : 2;
}

/** A seat's symbol or glyph. Where there are too few for all, those who list the kind come first. */
function dealt(
  texts: readonly string[],
  kind: BoardGame.GameElement,
  seat: number,
  game: Lowering,
): string | undefined {
  const { seats, outline } = game;
  if (texts.length >= seats.length) return texts[seat];
  const claims = seats.map(({ player }) => claimOf(player, kind, outline.root));
  const order = [...seats.keys()].sort((a, b) => (claims[a] as number) - (claims[b] as number));
  return texts[order.indexOf(seat)];
}

/** How each kind is written and drawn for each seat, and then for no owner. Missing symbols come from its name. */
export function kindInfos(game: Lowering): KindInfo[] {
  return game.memo(kindInfos, undefined, () => {
    const { kinds } = game.outline;
    const taken = new Set([".", ...kinds.flatMap((kind) => (isFill(kind) ? [] : kind.symbols))]);
    const invented = (name: string, seat: number): string => {
      const letters = [...`${name}ABCDEFGHIJKLMNOPQRSTUVWXYZ`].filter((letter) => /\p{L}/u.test(letter));
      const spell = (letter: string): string => (seat === 1 ? letter.toLowerCase() : letter.toUpperCase());
      const symbol = letters.map(spell).find((one) => !taken.has(one)) ?? `<${taken.size}>`;
      taken.add(symbol);
      return symbol;
    };
    const users = new Map<string, string>();
    return kinds.map((kind) => {
      const name = nameOf(kind);
      const owners = [...game.seats.keys(), game.seats.length];
      if (isFill(kind)) return { name, symbols: owners.map(() => ""), glyphs: owners.map(() => "") };
      const isOwned = (seat: number): boolean => !isNeutral(kind) && seat < game.seats.length;
      const unowned = isNeutral(kind) ? (kind.symbols[0] ?? invented(name, 0)) : "?";
      const symbols = owners.map((seat) =>
        isOwned(seat) ? (dealt(kind.symbols, kind, seat, game) ?? invented(name, seat)) : unowned,
      );
      for (const symbol of isNeutral(kind) ? [unowned] : symbols.slice(0, -1)) {
        const other = users.get(symbol);
        if (other !== undefined) {
          const message = `The symbol ${quote(symbol)} already stands for a ${quote(other)}.`;
          const hint = `Give ${count(game.seats.length, "different symbol")}, one for each player.`;
          throw inputError("wrong-rule", message, placeOf(kind, "symbols"), hint);
        }
        users.set(symbol, name);
      }
      const glyphs = owners.map(
        (seat) =>
          (isNeutral(kind) ? kind.glyphs[0] : dealt(kind.glyphs, kind, seat, game)) ?? (symbols[seat] as string),
      );
      return { name, symbols, glyphs };
    });
  });
}
