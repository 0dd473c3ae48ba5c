// The constants and fields of a class, from the definitions, variables and parameters of what it stands for.
import { capitalised, lowerCamel, Names, upperSnake } from "./names.js";
import { javaType } from "./values.js";

/** The properties of the base classes and of GameEngine, and the names that accessors use for their arguments. */
const RESERVED = `
  actions adjudicated board cell cells chance class columnLabels currentPlayer dynamicGameElements ending engine events
  finished game gameName gamePlayers gameRules gameState glyph glyphs goals legalMoves levels lost members name owner pieceKinds pieces
  player position rowLabels rules running seat staticGameElements status subGoals symbol symbols timing triggers visible winner`
  .trim()
  .split(/\s+/);

const HOLDERS = { player: { type: "Player", name: "player" }, cell: { type: "Cell", name: "cell" } };

/** The definitions that are literals become constants. The `rest` can only be quoted. */
export function constantsOf(definitions, cells, classNames, parameters) {
  // A constant would hide a class of its name, such as `P`, from the expressions beside it.
  const names = new Names(classNames.filter((name) => name === name.toUpperCase()));
  const constants = [];
  const rest = definitions.filter(({ name, documentation, kind, per, type: declared, value }) => {
    const type = javaType(declared, value, cells);
    const set = kind === "parameter" ? parameters.find((parameter) => parameter.name === name) : undefined;
    const written = set?.type === "String" ? `'${set.value}'` : (set?.value ?? value?.trim() ?? "");
    const literal = ["const", "parameter"].includes(kind) && per === "game" && type.literal(written, cells);
    if (!literal) return true;
    const doc = { prose: documentation?.trim() || `The ${kind === "const" ? "constant" : kind} ${name ?? ""}.` };
    constants.push({ name: names.take(upperSnake(name, "Value")), type: type.name, value: literal, doc });
    return false;
  });
  return { constants, rest };
}

/** Java's type for each of the engine's, and what makes it from the engine's text. */
const READERS = {
  Integer: { name: "int", boxed: "Integer", reader: "Integer::valueOf" },
  Boolean: { name: "boolean", boxed: "Boolean", reader: "Boolean::valueOf" },
  Cell: { name: "Cell", boxed: "Cell", reader: "game()::cellNamed", note: "It is null for no cell." },
  Player: { name: "Player", boxed: "Player", reader: "game()::playerNamed", note: "It is null for no player." },
};
const AS_TEXT = { name: "String", boxed: "String", reader: "String::valueOf" };

function fieldName(names, written) {
  const wanted = lowerCamel(written, "Value");
  return names.take(wanted, `${wanted}Value`);
}

const getterOf = (name, type) => `${type === "boolean" ? "is" : "get"}${capitalised(name)}`;

/** In a game that plays, the engine holds the variables, and a class has a getter for each. */
export function readingsOf(declarations, info) {
  const names = new Names(RESERVED);
  return declarations.flatMap(({ name: written, documentation }) => {
    const index = info.variables.findIndex(({ name }) => name === written);
    if (index < 0) return [];
    const { per, type, isCollection } = info.variables[index];
    const { name, boxed, reader, note } = READERS[type] ?? AS_TEXT;
    const result = isCollection ? `List<${boxed}>` : name;
    const at = { game: "0", player: "player.getSeat()", cell: "game().getBoard().indexOf(cell)" }[per];
    return {
      result,
      getter: getterOf(fieldName(names, written), result),
      holder: HOLDERS[per],
      value: `game().${isCollection ? "valuesOf" : "valueOf"}(${index}, ${at}, ${reader})`,
      doc: {
        prose: [documentation?.trim() || `The value of ${written}.`, !isCollection && note].filter(Boolean).join(" "),
      },
    };
  });
}

/** A field for each variable of a game that does not play yet, or for each parameter of an event. */
export function fieldsOf(declarations, cells) {
  const names = new Names(RESERVED);
  return declarations.map(({ name: written, documentation, per, type: declared, value = null }) => {
    const type = javaType(declared, value, cells);
    const name = fieldName(names, written);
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
      getter: getterOf(name, type.name),
      setter: `set${capitalised(name)}`,
      stored: type.copier ? `${type.copier}(${name})` : name,
      doc: { prose: notes.filter(Boolean).join(" ") },
    };
  });
}
