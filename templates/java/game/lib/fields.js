// The constants and fields of a class, from the definitions, variables and parameters of what it stands for.
import { capitalized, lowerCamel, Names, upperSnake } from "./names.js";
import { javaType } from "./values.js";

/** The properties of the base classes and of GameEngine, and the names that accessors use for their arguments. */
const RESERVED = `
  actions adjudicated board cell cells chance class columnLabels currentLevel currentPlayer dynamicGameElements events
  finished gameName gamePlayers gameRules gameState glyph glyphs goals levels members name owner pieceKinds pieces
  player rowLabels rules running seat staticGameElements status subGoals symbol symbols timing triggers visible`
  .trim()
  .split(/\s+/);

const HOLDERS = { player: { type: "Player", name: "player" }, cell: { type: "Cell", name: "cell" } };

/** The definitions that are literals become constants. The `rest` can only be quoted. */
export function constantsOf(definitions, cells, classNames) {
  // A constant would hide a class of its name, such as `P`, from the expressions beside it.
  const names = new Names(classNames.filter((name) => name === name.toUpperCase()));
  const constants = [];
  const rest = definitions.filter(({ name, documentation, kind, per, type: declared, value }) => {
    const type = javaType(declared, value, cells);
    const literal = ["const", "parameter"].includes(kind) && per === "game" && type.literal(value?.trim() ?? "", cells);
    if (!literal) return true;
    const doc = { prose: documentation?.trim() || `The ${kind === "const" ? "constant" : kind} ${name ?? ""}.` };
    constants.push({ name: names.take(upperSnake(name, "Value")), type: type.name, value: literal, doc });
    return false;
  });
  return { constants, rest };
}

/** A field for each variable, or for each parameter of an event. */
export function fieldsOf(declarations, cells) {
  const names = new Names(RESERVED);
  return declarations.map(({ name: written, documentation, per, type: declared, value = null }) => {
    const type = javaType(declared, value, cells);
    const wanted = lowerCamel(written, "Value");
    const name = names.take(wanted, `${wanted}Value`);
    const literal = type.literal(value?.trim() ?? "", cells);
    const isExact = literal || value === null || (value.trim() === "nowhere" && type.name === "Cell");
    const notes = [
      documentation?.trim() || `The value of ${written ?? name}.`,
      type.name === "Cell" && per !== undefined && "It is null for no cell.",
      !isExact && `The model starts it at ${value}, which this class does not evaluate.`,
    ];
    return {
      name,
      type,
      initial: literal || type.zero,
      holder: HOLDERS[per],
      getter: `${type.name === "boolean" ? "is" : "get"}${capitalized(name)}`,
      setter: `set${capitalized(name)}`,
      stored: type.copier ? `${type.copier}(${name})` : name,
      doc: { prose: notes.filter(Boolean).join(" ") },
    };
  });
}
