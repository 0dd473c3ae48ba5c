// From a model's names, which may be any text, to Java's. These are ASCII, since they also name files.
import { DEVICE, KEYWORDS } from "../../lib/java.js";

/** Also words that are keywords only in some places, and the package that no one else may use. */
const AVOIDED = [...KEYWORDS, "var", "record", "sealed", "permits", "java"];

/** Letters that Unicode does not take apart into an ASCII letter and a mark. */
const SPELLINGS = { ß: "ss", æ: "ae", œ: "oe", ø: "o", đ: "d", ð: "d", ı: "i", ł: "l", þ: "th" };

const LONGEST_NAME = 80;

function asciiWords(text) {
  const spelt = (text ?? "")
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "")
    .replace(/[^ -~]/gu, (letter) => SPELLINGS[letter.toLowerCase()] ?? " ");
  return spelt.slice(0, LONGEST_NAME).match(/[A-Za-z0-9]+/g) ?? [];
}

export const capitalised = (word) => word.replace(/^./, (first) => first.toUpperCase());

/** `DarkKnight`. `fallback` leads a name that starts with a digit, and stands for one with no ASCII in it. */
export function upperCamel(text, fallback) {
  const name = asciiWords(text).map(capitalised).join("");
  return /^[A-Z]/.test(name) ? name : fallback + name;
}

/** `darkKnight`. */
export function lowerCamel(text, fallback) {
  return upperCamel(text, fallback).replace(/^[A-Z]+(?![a-z])|^./, (start) => start.toLowerCase());
}

/** `DARK_KNIGHT`. */
export function upperSnake(text, fallback) {
  return upperCamel(text, fallback)
    .replace(/(?<=[a-z0-9])(?=[A-Z])/g, "_")
    .toUpperCase();
}

export function packageName(gameName) {
  const name = upperCamel(gameName, "Game").toLowerCase();
  return Names.forClasses([]).isFree(name) ? name : `${name}game`;
}

/** The names in one scope. Case is ignored, as it is in many file systems and in the step from field to getter. */
export class Names {
  #taken;
  #namesFiles;

  constructor(reserved, namesFiles = false) {
    this.#namesFiles = namesFiles;
    this.#taken = new Set(reserved.map((name) => name.toLowerCase()));
  }

  /** For classes, which need a file each. */
  static forClasses(reserved) {
    return new Names(reserved, true);
  }

  isFree(name) {
    return !this.#taken.has(name.toLowerCase()) && !AVOIDED.includes(name) && !(this.#namesFiles && DEVICE.test(name));
  }

  /** The first of the choices that is free, or else the last with a number. */
  take(...choices) {
    let name = choices.find((choice) => this.isFree(choice));
    for (let number = 2; name === undefined; number++) {
      if (this.isFree(choices.at(-1) + number)) name = choices.at(-1) + number;
    }
    this.#taken.add(name.toLowerCase());
    return name;
  }
}
