import { constantsOf, fieldsOf } from "./fields.js";
import { LIBRARY_CLASSES } from "./imports.js";
import { KINDS } from "./kinds.js";
import { capitalized, Names, upperCamel } from "./names.js";
import { ruleLines } from "./rule-text.js";
import { layoutOf, setupOf } from "./setup.js";
import { call, list, string } from "./text.js";

/** Each has a file in `_base`. */
export const BASE_CLASSES = [
  ...new Set(Object.values(KINDS).map(({ base }) => base)),
  ...["Cell", "GameElement", "Member", "Reaction", "Timing"],
];

/** `Main` is left to the program that uses the classes. */
const OTHER_CLASSES = ["GameEngine", "Status", "Main"];

const kindOf = (member) => KINDS[member.eClass().name];

/** A name that Java or the base classes need is led by the game's; one that another member has is followed by its kind. */
function nameClasses(game, members) {
  const reserved = [...BASE_CLASSES, ...OTHER_CLASSES, ...LIBRARY_CLASSES];
  const [fixed, names] = [Names.forClasses(reserved), Names.forClasses(reserved)];
  const nounOf = (member) => capitalized(kindOf(member).noun);
  const wanted = (member) => upperCamel(member.name, nounOf(member));
  const classNames = new Map();
  for (const member of members) if (names.isFree(wanted(member))) classNames.set(member, names.take(wanted(member)));
  for (const member of members.filter((other) => !classNames.has(other))) {
    const [name, noun] = [wanted(member), nounOf(member)];
    const isQualified = !fixed.isFree(name) && name.toLowerCase() !== "main";
    const choice = isQualified ? upperCamel(game.gameName, "Game") + name : name.endsWith(noun) ? name : name + noun;
    classNames.set(member, names.take(choice));
  }
  return classNames;
}

/** A game in Java's terms, for the template's files to print. */
export class JavaGame {
  #classNames;
  #cells;

  constructor([game, second]) {
    if (game.eClass().name !== "GameEngine") throw new Error(`The model's root is ${game}, not a GameEngine.`);
    if (second) throw new Error(`The model must have one root, but ${second} stands beside the game.`);
    const contents = game.eAllContents();
    const members = Object.keys(KINDS).flatMap((kind) => contents.filter((object) => object.eClass().name === kind));
    this.game = game;
    this.#classNames = nameClasses(game, members);
    this.#cells = layoutOf(game.board, game).labels;
    this.classes = members.map((member) => this.#describe(member));
    this.engine = this.#describeEngine();
  }

  /** `King.class` for each member. One in another file has no class here. */
  classLiterals(members) {
    return members.flatMap((member) => (this.#classNames.has(member) ? [`${this.#classNames.get(member)}.class`] : []));
  }

  instance(member, ...values) {
    return `new ${this.#classNames.get(member)}(${values.join(", ")})`;
  }

  instances(members) {
    return list(members.map((member) => this.instance(member)));
  }

  #scope(member, prose) {
    const definitions = member.definitions ?? [];
    const { constants, rest } = constantsOf(
      definitions,
      this.#cells,
      definitions.length > 0 ? [...this.#classNames.values()] : [],
    );
    const variables = fieldsOf(member.variables ?? [], this.#cells);
    return { constants, variables, doc: { prose, quoted: ruleLines(member, rest) } };
  }

  #describe(member) {
    const { base, noun, construct, overrides } = kindOf(member);
    const { parameters = [], name = string(member.name), more = [] } = construct?.(member, this) ?? {};
    const properties = fieldsOf(member.parameters ?? [], this.#cells);
    return {
      ...this.#scope(member, member.documentation?.trim() || `The ${noun} ${member.name ?? "without a name"}.`),
      name: this.#classNames.get(member),
      base,
      properties,
      parameters: [...parameters, ...properties.map((property) => `${property.type.name} ${property.name}`)],
      superCall: call("super", [name, ...more], 98),
      overrides: overrides?.(member, this).filter(Boolean) ?? [],
    };
  }

  #describeEngine() {
    const { game } = this;
    const { seats, neutralPieces, firstSeat, omissions } = setupOf(game);
    const methods = new Names(["setUpNeutralPieces"]);
    const placings = (pieces, ...owner) =>
      pieces.flatMap(({ kind, cells, spare }) => {
        const maker = `() -> ${this.instance(kind, ...owner)}`;
        return [
          ...(cells.length > 0 ? [call("place", [maker, ...cells.map(string)], 98)] : []),
          ...(spare > 0 ? [`reserve(${maker}, ${spare})`] : []),
        ];
      });
    const numberOf = (seat) => seats.filter(({ player }) => player === seat.player).indexOf(seat) + 1;
    const prose = [`Sets up and ends games of ${game.gameName ?? "this kind"}.`, game.description, game.documentation];
    const paragraphs = [...prose, game.author && `By ${game.author}.`, omissions.join(" ")];
    return {
      ...this.#scope(game, paragraphs.filter((part) => part?.trim()).join("\n\n")),
      board: game.board ? this.instance(game.board) : 'new Board("Board", List.of(), List.of(), List.of())',
      players: list(
        seats.map((seat, index) =>
          this.instance(seat.player, index, ...(seat.player.count === null ? [] : [numberOf(seat)])),
        ),
      ),
      firstSeat: seats.length > 0 ? firstSeat : undefined,
      setUps: [
        ...seats.map(({ player, pieces }, seat) => ({
          method: methods.take(`setUp${this.#classNames.get(player)}`),
          seat,
          steps: placings(pieces, "owner"),
        })),
        { method: "setUpNeutralPieces", steps: placings(neutralPieces) },
      ].filter(({ steps }) => steps.length > 0),
    };
  }
}
