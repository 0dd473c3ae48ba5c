import { constantsOf, fieldsOf, readingsOf } from "./fields.js";
import { LIBRARY_CLASSES } from "./imports.js";
import { KINDS } from "./kinds.js";
import { capitalised, Names, upperCamel } from "./names.js";
import { call, list, string } from "./text.js";

/** Each has a file in `_base`. */
export const BASE_CLASSES = [
  ...new Set(Object.values(KINDS).map(({ base }) => base)),
  ...["Cell", "GameElement", "Member", "Reaction", "Timing"],
];

const OTHER_CLASSES = ["GameEngine", "Status", "Main", "Move", "Engine", "GameInfo", "Launcher"];
/** Of seats or of pieces, in a game that does not play yet. */
const LARGEST_COUNT = 1000;

const kindOf = (member) => KINDS[member.eClass().name];

/** A name that Java or the base classes need is led by the game's; one that another member has is followed by its kind. */
function nameClasses(game, members) {
  const reserved = [...BASE_CLASSES, ...OTHER_CLASSES, ...LIBRARY_CLASSES];
  const [fixed, names] = [Names.forClasses(reserved), Names.forClasses(reserved)];
  const nounOf = (member) => capitalised(kindOf(member).noun);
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

/** A count that is a plain number. Any other needs the compiler, and is taken for 1. */
function plainCount({ count }) {
  return /^\s*\d+\s*$/.test(count) && Number(count) <= LARGEST_COUNT ? Number(count) : 1;
}

/** A game in Java's terms, for the template's files to print. `info` is undefined for one that does not play yet. */
export class JavaGame {
  #classNames;
  #cells;
  #ruleText;

  constructor(game, info, ruleText) {
    const contents = game.eAllContents();
    const members = Object.keys(KINDS).flatMap((kind) => contents.filter((object) => object.eClass().name === kind));
    this.game = game;
    this.info = info;
    this.#ruleText = ruleText;
    this.#classNames = nameClasses(game, members);
    this.#cells = new Set((info?.board ?? game.board)?.cells.map(({ name }) => name));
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
    const { definitions = [], variables = [] } = member;
    const classNames = definitions.length > 0 ? [...this.#classNames.values()] : [];
    const { constants, rest } = constantsOf(definitions, this.#cells, classNames, this.info?.parameters ?? []);
    const quoted = (member === this.game ? rest : [member]).flatMap(this.#ruleText);
    // A keyword and a name tell the reader nothing new.
    const isBare = quoted.length === 1 && /^\w+ (\S+|"[^"]*")( \{ ?\})?$/.test(quoted[0]);
    return {
      constants,
      variables: this.info ? [] : fieldsOf(variables, this.#cells),
      readings: this.info ? readingsOf(variables, this.info) : [],
      doc: { prose, quoted: isBare ? [] : quoted },
    };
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

  /** The seats of a player with a `count` are numbered from 1, though the compiler leaves a lone one its plain name. */
  #seats() {
    const seats = [];
    const add = (player, ...names) => seats.push({ player, values: [seats.length, ...names.map(string)] });
    for (const player of this.game.gamePlayers) {
      const next = () => this.info?.players[seats.length];
      const isSeat = (number) => (this.info ? next() === player.name + number : number <= plainCount(player));
      if (player.count === null) add(player);
      else if (next() === player.name) add(player, player.name);
      else for (let number = 1; isSeat(number); number++) add(player, `${player.name ?? ""}${number}`);
    }
    return seats;
  }

  #piece(kind, owner) {
    return kind.neutral ? this.instance(kind) : this.instance(kind, owner);
  }

  /** What makes the element for each of the engine's kinds. */
  #elements() {
    const { dynamicGameElements: pieces, staticGameElements: others } = this.game;
    return this.info.kinds.map(({ name }) => {
      const [piece, other] = [pieces, others].map((all) => all.find((element) => element.name === name));
      return piece ? this.#piece(piece, "owner") : `get(${this.classLiterals([other])})`;
    });
  }

  /** With no rules to place them, each player's pieces wait off the board. */
  #reserves(seats) {
    const own = seats.flatMap(({ player }, seat) =>
      player.movableElements.filter(({ neutral }) => !neutral).map((kind) => [kind, `gamePlayers.get(${seat})`]),
    );
    return [...own, ...this.game.dynamicGameElements.filter(({ neutral }) => neutral).map((kind) => [kind])]
      .filter(([kind]) => this.#classNames.has(kind))
      .map(([kind, owner]) => ({ piece: this.#piece(kind, owner), count: plainCount(kind) }));
  }

  #describeEngine() {
    const { game, info } = this;
    const seats = this.#seats();
    const summary = `${info ? "Plays" : "Sets up and ends"} games of ${game.gameName ?? "this kind"}.`;
    const paragraphs = [summary, game.description, game.documentation, game.author && `By ${game.author}.`];
    return {
      ...this.#scope(game, paragraphs.filter((part) => part?.trim()).join("\n\n")),
      board: game.board ? this.instance(game.board) : 'new Board("Board")',
      players: list(seats.map(({ player, values }) => this.instance(player, ...values))),
      elements: info ? this.#elements() : [],
      reserves: info ? [] : this.#reserves(seats),
    };
  }
}
