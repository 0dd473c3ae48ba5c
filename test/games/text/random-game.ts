import fc from "fast-check";
import { BoardGame } from "../../../src/games/index.js";
import { Ecore } from "../../../src/index.js";

const WORDS = [
  "any none min max me start turnEnd when main Board if in div subgoal piece level rules goals actions same raises",
  "move say draw count reach within per override inherited every cell at stacks where notation drop no constructor",
].flatMap((line) => line.split(" "));
const EXPRESSIONS = [
  ...["a", "a.b", "1..6", "a = b", "f(x)", "grid(3, 3)", "'a'", "'a' 'b'", "(a)", "-1", "Set", "Set(Cell)", "a  +b"],
  ...["north / east*", "any d in ds: d[empty]", "each(cells, a or '.')", "a level", "if a then b else c endif"],
  ...["move(a)", "say.x", "let a = 1 in a", "a -- why", "a\n  + b", " a", "1 +", "?", "", "'\n'", '"a b"'],
];
const anyText = fc.oneof(
  fc.constantFrom(...WORDS, "a b", "--", "'\"\\", "one\ntwo", "\n", " a", "a  b", "a\r\n", "♟︎", "\ud800", "\u0001"),
  fc.constantFrom("word ".repeat(50).trim(), "x".repeat(200), ""),
  fc.string({ unit: "grapheme", maxLength: 4 }),
);
const PROSE = /^(name|gameName|author|description|documentation|extends|drops|setup|symbols|glyphs|\w+Labels)$/;

/** Any game at all, but for what the writer is known to refuse. */
export function randomGame(draw: fc.GeneratorValue) {
  const below = (bound: number) => draw(fc.nat, { max: 999 }) % bound;
  const pick = (items) => items[below(items.length)];
  const classes = BoardGame.ePackage.eClassifiers.filter((type) => Ecore.EClass.isInstance(type) && !type.abstract);
  const objects = [];
  const randomValue = (feature, depth: number) => {
    const { eType, name } = feature;
    if (eType === Ecore.EBoolean) return below(3) === 0;
    if (eType === Ecore.EString) return PROSE.test(name) || below(8) === 0 ? draw(() => anyText) : pick(EXPRESSIONS);
    if (Ecore.EEnum.isInstance(eType)) return pick(eType.eLiterals).literal;
    const fitting = classes.filter(
      (type) => eType.isSuperTypeOf(type) && (type !== BoardGame.Board || name === "board"),
    );
    return make(pick(fitting), depth + 1);
  };
  const make = (eClass, depth: number) => {
    const object = eClass.create();
    objects.push(object);
    for (const feature of eClass.eAllStructuralFeatures) {
      if (Ecore.EReference.isInstance(feature) && (!feature.containment || depth > 2)) continue;
      const length = feature.many ? below(feature.name === "clauses" ? 5 : 3) : Math.min(1, below(3));
      const values = Array.from({ length }, () => randomValue(feature, depth));
      if (length > 0) object.eSet(feature, feature.many ? values : values[0]);
    }
    return object;
  };
  const game = make(BoardGame.GameEngine, 0);
  const members = objects.filter((object) => BoardGame.Member.isInstance(object));
  for (const [index, member] of members.entries())
    while (member.name !== null && members.slice(0, index).some(({ name }) => name === member.name))
      member.name += index;
  for (const object of objects) {
    for (const link of object.eClass().eAllReferences.filter(({ containment }) => !containment)) {
      const triggers = { before: BoardGame.Action, after: BoardGame.Action, on: BoardGame.Event }[object.timing];
      const type = link.name === "triggers" ? triggers : link.eType;
      const targets = members.filter((member) => member.name !== null && type?.isInstance(member) && below(2));
      object.eSet(link, link.many ? targets : (targets[0] ?? null));
    }
  }
  return game;
}
