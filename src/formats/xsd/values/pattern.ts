// XML Schema's regular expressions. They match the whole text, `^` and `$` are plain characters, and classes subtract.
import { quote } from "../../../diagnostics/index.js";
import { Automaton, type Group, type Particle } from "./automaton.js";
import { type CharacterClass, complement, propertyClass, shorthandClass } from "./character-classes.js";

const DEEPEST_NESTING = 100;
const CONTROLS: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t" };
const UNBOUNDED = Number.POSITIVE_INFINITY;
const QUANTIFIERS: Readonly<Record<string, [number, number]>> = {
  "?": [0, 1],
  "*": [0, UNBOUNDED],
  "+": [1, UNBOUNDED],
};

export interface Pattern {
  readonly source: string;
  test(text: string): boolean;
}

class PatternFault extends Error {}

const exactly =
  (wanted: string): CharacterClass =>
  (character) =>
    character === wanted;
const codeOf = (character: string): number => character.codePointAt(0) ?? 0;

class PatternParser {
  readonly #characters: string[];
  #at = 0;
  #depth = 0;

  constructor(source: string) {
    this.#characters = [...source];
  }

  parse(): Particle<CharacterClass> {
    const term = this.#alternatives();
    if (this.#peek()) throw new PatternFault("a ')' closes nothing");
    return { min: 1, max: 1, term };
  }

  #peek(ahead = 0): string {
    return this.#characters[this.#at + ahead] ?? "";
  }

  #next(): string {
    return this.#characters[this.#at++] ?? "";
  }

  #skip(character: string): boolean {
    if (this.#peek() !== character) return false;
    this.#at++;
    return true;
  }

  /** The text up to the next `}`. */
  #braced(): string {
    const end = this.#characters.indexOf("}", this.#at);
    if (end < 0) throw new PatternFault("a '{' is not closed");
    const text = this.#characters.slice(this.#at, end).join("");
    this.#at = end + 1;
    return text;
  }

  #enclosed<T>(opening: string, closing: string, parse: () => T): T {
    if (++this.#depth > DEEPEST_NESTING) throw new PatternFault(`it nests more than ${DEEPEST_NESTING} levels deep`);
    const inner = parse();
    if (!this.#skip(closing)) throw new PatternFault(`a '${opening}' is not closed`);
    this.#depth--;
    return inner;
  }

  #alternatives(): Group<CharacterClass> {
    const branches: Particle<CharacterClass>[] = [];
    do {
      const particles: Particle<CharacterClass>[] = [];
      while (!["", "|", ")"].includes(this.#peek())) {
        const term = this.#atom();
        const [min, max] = this.#quantifier();
        particles.push({ min, max, term });
      }
      branches.push({ min: 1, max: 1, term: { kind: "sequence", particles } });
    } while (this.#skip("|"));
    return { kind: "choice", particles: branches };
  }

  #atom(): CharacterClass | Group<CharacterClass> {
    const character = this.#next();
    if (character === "(") return this.#enclosed("(", ")", () => this.#alternatives());
    if (character === "[") return this.#characterClass();
    if (character === ".") return (other) => other !== "\n" && other !== "\r";
    if (QUANTIFIERS[character]) throw new PatternFault(`a '${character}' has nothing to repeat`);
    const meant = character === "\\" ? this.#escape() : character;
    return typeof meant === "string" ? exactly(meant) : meant;
  }

  #quantifier(): [min: number, max: number] {
    if (QUANTIFIERS[this.#peek()]) return QUANTIFIERS[this.#next()] as [number, number];
    if (!this.#skip("{")) return [1, 1];
    const text = this.#braced();
    const [, least, comma, most] = /^(\d+)(,(\d+)?)?$/.exec(text) ?? [];
    const [min, max] = [Number(least), comma ? Number(most ?? UNBOUNDED) : Number(least)];
    if (!(min <= max)) throw new PatternFault(`${quote(`{${text}}`)} is no count such as {2} or {1,3}`);
    return [min, max];
  }

  #escape(): CharacterClass | string {
    const letter = this.#next();
    if (letter.toLowerCase() === "p" && this.#skip("{")) {
      const name = this.#braced();
      const members = propertyClass(name);
      if (!members) throw new PatternFault(`${quote(name)} is no Unicode category or block`);
      return letter === "p" ? members : complement(members);
    }
    const meant = CONTROLS[letter] ?? shorthandClass(letter) ?? (/^[^A-Za-z\d]/.test(letter) ? letter : undefined);
    if (meant === undefined) throw new PatternFault(`'\\${letter}' is no escape of XML Schema`);
    return meant;
  }

  #characterClass(): CharacterClass {
    return this.#enclosed("[", "]", () => {
      const isNegated = this.#skip("^");
      const parts: CharacterClass[] = [];
      const isAtSubtraction = (): boolean => this.#peek() === "-" && this.#peek(1) === "[";
      while (this.#peek() && this.#peek() !== "]" && !isAtSubtraction()) parts.push(this.#range());
      if (parts.length === 0) throw new PatternFault("a class of characters is empty");
      const excluded = this.#skip("-") && this.#skip("[") ? this.#characterClass() : undefined;
      return (character) => parts.some((part) => part(character)) !== isNegated && !excluded?.(character);
    });
  }

  #range(): CharacterClass {
    const member = (): CharacterClass | string => (this.#skip("\\") ? this.#escape() : this.#next());
    const first = member();
    if (typeof first !== "string") return first;
    if (this.#peek() !== "-" || ["", "[", "]"].includes(this.#peek(1))) return exactly(first);
    this.#at++;
    const last = member();
    if (typeof last !== "string" || codeOf(last) < codeOf(first)) {
      throw new PatternFault(`the range from ${quote(first)} does not end at a later character`);
    }
    return (character) => codeOf(character) >= codeOf(first) && codeOf(character) <= codeOf(last);
  }
}

const takes: (members: CharacterClass, character: string) => boolean = (members, character) => members(character);

/** The pattern, or why `source` is none. */
export function parsePattern(source: string): Pattern | string {
  let root: Particle<CharacterClass>;
  try {
    root = new PatternParser(source).parse();
  } catch (fault) {
    if (fault instanceof PatternFault) return fault.message;
    throw fault;
  }
  let automaton: Automaton<CharacterClass> | undefined;
  return {
    source,
    test(text) {
      automaton ??= new Automaton(root);
      let state = automaton.start;
      for (const character of text) {
        const step = automaton.step(state, character, takes);
        if (!step) return false;
        state = step.state;
      }
      return state.isFinal;
    },
  };
}
