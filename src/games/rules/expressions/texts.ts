// Values as the players read them.
import type { ValueType } from "../../game-info.js";
import { call, joined, known, text } from "../code/build.js";
import type { Lowering } from "../lowering.js";
import { VALUE_TYPES, wrongType } from "../values/types.js";
import { type Scalar, scalar, stored, type Value } from "../values/value.js";

/** How the run-time support knows a type. The values of a puzzle come after all. */
export const typeNumber = (type: ValueType | "Filling"): number => [...VALUE_TYPES, "Filling"].indexOf(type);

export function constantText(game: Lowering, type: ValueType, number: number): string {
  return type === "Integer" ? String(number) : (game.namesOf(type)[number] as string);
}

export function asText(value: Value, game: Lowering): Scalar {
  if (value.is !== "scalar") throw wrongType("a single value, to put into a text", value.type);
  if (value.type === "Text") return value;
  const number = known(value.code);
  const code =
    number === undefined
      ? call("nameOf", typeNumber(value.type), stored(value))
      : text(constantText(game, value.type, number));
  return scalar("Text", code);
}

/** A String if all the parts are constant. */
export function concatenation(game: Lowering, ...parts: Value[]): Scalar {
  const code = joined(...parts.map((part) => asText(part, game).code));
  return code.kind === "string" ? scalar("String", game.strings.of(code.value)) : scalar("Text", code);
}
