// How far apart two games are: each is a bag of the words that its parts are made of.
import { asList, contentsOf, type EObject, isInstanceOf, type Resource, read } from "../../ecore/index.js";
import { isBgd } from "../bgd/language.js";
import { boardGameOf } from "../compile.js";
import { BoardGame } from "../generated/board-game.js";
import { type GameOptions, settingTexts } from "../play/game.js";
import { MAIN_LEVEL } from "../text/implied.js";
import { flattened } from "../text/inheritance.js";

/** A part that is not the same in both games. */
export interface RuleDifference {
  /** `delete` is for a part that only the first game has, and `add` for one that only the second has. */
  readonly kind: "add" | "delete" | "change" | "rename";
  /** Such as `action`, `rule`, `goal`, `parameter` or `board`. */
  readonly part: string;
  /** Its name in the first game that has it, or "" for a part such as the setup. */
  readonly name: string;
  /** Only with `rename`. */
  readonly newName?: string;
}

/** How far apart two games are, and in which rules. */
export interface GameComparison {
  /** From 0, for games that say the same, to 1, for games that share nothing. */
  readonly distance: number;
  readonly differences: readonly RuleDifference[];
}

interface Part {
  readonly kind: string;
  readonly name: string;
  readonly words: string[];
}

/** They are for readers, or tell only how the model was put together. */
const UNCOUNTED = new Set([
  ...["gameName", "author", "description", "documentation", "comment", "remark", "closingComment", "glyphs"],
  ...["extends", "drops", "override", "inherited"],
]);
const KINDS: Readonly<Record<string, string>> = {
  MovableElement: "piece",
  NonMovableElement: "element",
  PieceType: "piece",
  GameState: "state",
  Rules: "rule",
  SubGoal: "goal",
  Global: "variable",
};
const WORD = /'(?:[^'\\]|\\.)*'|--.*|[\p{L}\d_]+|->|<>|<=|>=|\.\.|\S/gu;

function valuesOf(object: EObject, name: string): unknown[] {
  const slot = object.$table.slotNamed(name);
  return slot ? [...asList(slot, read(object, slot))] : [];
}

const nameOf = (object: EObject): string => String(valuesOf(object, "name")[0] ?? "");
const wordsIn = (text: string): string[] => (text.match(WORD) ?? []).filter((word) => !word.startsWith("--"));

const isPart = (object: EObject): boolean =>
  !object.$container?.$container || isInstanceOf(object, BoardGame.Member) || isSharedDefinition(object);

const isSharedDefinition = (object: EObject): boolean =>
  isInstanceOf(object, BoardGame.Definition) && !isInstanceOf(object.$container as EObject, BoardGame.Player);

/** A player lists all that it may use, and the main level all that is left. Those lists would repeat each change. */
function linksOf(object: EObject, feature: string): string[] {
  const namesIn = (owner: EObject): string[] => (valuesOf(owner, feature) as EObject[]).map(nameOf);
  if (isInstanceOf(object, BoardGame.Level) && nameOf(object) === MAIN_LEVEL) return [];
  if (!isInstanceOf(object, BoardGame.Player)) return namesIn(object);
  const all = (valuesOf(object.$container as EObject, "gamePlayers") as EObject[]).flatMap(namesIn);
  return all.filter((name) => !namesIn(object).includes(name));
}

function wordsOf(object: EObject, settings: Readonly<Record<string, string>>): string[] {
  const words = [object.$table.name];
  for (const { name } of object.$table.slots) {
    if (UNCOUNTED.has(name) || (name === "name" && isPart(object))) continue;
    const isSet = name === "value" && isSharedDefinition(object) && Object.hasOwn(settings, nameOf(object));
    const values = isSet
      ? [settings[nameOf(object)]]
      : valuesOf(object, name).filter((value) => value !== false && value !== null);
    const own = (): string[] => {
      if (typeof values[0] !== "object") return values.flatMap((value) => wordsIn(String(value)));
      if ((values[0] as EObject).$container !== object) return linksOf(object, name);
      return (values as EObject[]).flatMap((child) => (isPart(child) ? [] : wordsOf(child, settings)));
    };
    const found = own();
    if (found.length > 0) words.push(`${name}:`, ...found);
  }
  return words;
}

function kindOf(object: EObject): string {
  const { name } = object.$table;
  return isInstanceOf(object, BoardGame.Definition)
    ? String(valuesOf(object, "kind")[0] ?? "def")
    : (KINDS[name] ?? name.toLowerCase());
}

async function partsOf(model: Resource<EObject>, settings: Readonly<Record<string, string>> = {}): Promise<Part[]> {
  const root = isBgd(model.root) ? model.root : flattened(await boardGameOf(model));
  const parts: Part[] = [];
  const collect = (holder: EObject): void => {
    for (const object of contentsOf(holder).filter(isPart)) {
      parts.push({ kind: kindOf(object), name: nameOf(object), words: wordsOf(object, settings) });
      collect(object);
    }
  };
  collect(root);
  for (const text of valuesOf(root, "notation"))
    if (text) parts.push({ kind: "notation", name: "", words: wordsIn(String(text)) });
  for (const text of valuesOf(root, "setup")) if (text) parts.push({ kind: "setup", name: "", words: [String(text)] });
  return parts;
}

/** Each word, and each pair of neighbours, which keeps something of their order. */
function bagOf(parts: readonly Part[]): Map<string, number> {
  const bag = new Map<string, number>();
  for (const { words } of parts)
    for (const item of [...words, ...words.slice(1).map((word, index) => `${words[index]} ${word}`)])
      bag.set(item, (bag.get(item) ?? 0) + 1);
  return bag;
}

/** Jaccard's distance, which obeys the triangle inequality. */
function distanceOf(first: readonly Part[], second: readonly Part[]): number {
  const [a, b] = [bagOf(first), bagOf(second)];
  let [shared, all] = [0, 0];
  for (const item of new Set([...a.keys(), ...b.keys()])) {
    shared += Math.min(a.get(item) ?? 0, b.get(item) ?? 0);
    all += Math.max(a.get(item) ?? 0, b.get(item) ?? 0);
  }
  return all && 1 - shared / all;
}

const sayTheSame = (a: Part, b: Part): boolean => a.kind === b.kind && a.words.join(" ") === b.words.join(" ");

function differencesOf(first: readonly Part[], second: readonly Part[]): RuleDifference[] {
  const partners = new Map<Part, Part>();
  const unmatched = new Set(second);
  const matchers: ((a: Part, b: Part) => boolean)[] = [
    (a, b) => a.name === b.name && sayTheSame(a, b),
    (a, b) => a.name === b.name && a.kind === b.kind,
    sayTheSame,
    (a, b) => a.kind === "board" && b.kind === "board",
  ];
  for (const matches of matchers) {
    for (const part of first) {
      const partner = partners.has(part) ? undefined : [...unmatched].find((other) => matches(part, other));
      if (partner && unmatched.delete(partner)) partners.set(part, partner);
    }
  }
  const differences = first.flatMap((part): RuleDifference[] => {
    const [{ kind, name }, partner] = [part, partners.get(part)];
    if (!partner || !sayTheSame(part, partner)) return [{ kind: partner ? "change" : "delete", part: kind, name }];
    return name === partner.name ? [] : [{ kind: "rename", part: kind, name, newName: partner.name }];
  });
  for (const kind of ["rule", "goal"]) {
    const places = first
      .filter((part) => part.kind === kind)
      .flatMap((part) => partners.get(part) ?? [])
      .map((part) => second.indexOf(part));
    if (places.some((place, index) => place < (places[index - 1] ?? 0)))
      differences.push({ kind: "change", part: `order of ${kind}s`, name: "" });
  }
  return [
    ...differences,
    ...Array.from(unmatched, ({ kind, name }): RuleDifference => ({ kind: "add", part: kind, name })),
  ];
}

/** Compares what two models say, each with all that it inherits. `settings` are those of the first. */
export async function compareGames(
  first: Resource<EObject>,
  second: Resource<EObject>,
  options: Pick<GameOptions, "settings"> = {},
): Promise<GameComparison> {
  const [a, b] = [await partsOf(first, settingTexts(options.settings)), await partsOf(second)];
  return { distance: distanceOf(a, b), differences: differencesOf(a, b) };
}
