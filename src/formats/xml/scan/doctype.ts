import { formatNumber, inputError, type Position, quote } from "../../../diagnostics/index.js";
import { MAX_ENTITY_CHARACTERS } from "../../limits.js";

const DECLARATION = /<!--.*?-->|<!(ENTITY|ATTLIST)\s+((?:[^>"']|"[^"]*"|'[^']*')*)>/gs;
const ENTITY = /^(%\s+)?(\S+)\s+(?:"([^"]*)"|'([^']*)')?/;
const ATTRIBUTE_DEFAULT =
  /(\S+)\s+(?:\w+|(?:NOTATION\s+)?\([^)]*\))\s+(?:#REQUIRED|#IMPLIED|(?:#FIXED\s+)?(?:"([^"]*)"|'([^']*)'))/g;
const MAX_NESTING = 40;

export interface Doctype {
  /** By element, the attributes that it has without saying so. */
  readonly attributeDefaults: ReadonlyMap<string, readonly { name: string; value: string }[]>;
}

/** Adds the document's own entities to `entities`. No other file is ever read for a DOCTYPE. */
export function readDoctype(text: string, entities: Record<string, string>, at: () => Position): Doctype {
  const declared = new Map<string, string>();
  const expanded = new Map<string, string>();
  const attributeDefaults = new Map<string, { name: string; value: string }[]>();
  let budget = MAX_ENTITY_CHARACTERS;

  const spend = (value: string): string => {
    budget -= value.length;
    if (budget >= 0) return value;
    const message = `Entities may expand to at most ${formatNumber(MAX_ENTITY_CHARACTERS)} characters.`;
    throw inputError("entity-expansion", message, at());
  };
  const expandText = (value: string, nesting: number): string =>
    value.replace(/&(#x?)?([^;&]*);/g, (whole, numeric: string | undefined, name: string) => {
      if (!numeric) return declared.has(name) ? spend(expand(name, nesting + 1)) : (entities[name] ?? whole);
      const code = Number.parseInt(name, numeric === "#x" ? 16 : 10);
      return code <= 0x10ffff ? String.fromCodePoint(code) : whole;
    });
  const expand = (name: string, nesting: number): string => {
    const value = declared.get(name) ?? "";
    if (nesting > MAX_NESTING) throw inputError("entity-expansion", `Entity ${quote(name)} refers to itself.`, at());
    if (value.includes("<")) {
      throw inputError(
        "entity-markup",
        `Entity ${quote(name)} holds markup.`,
        at(),
        "Write its elements in its place.",
      );
    }
    if (!expanded.has(name)) expanded.set(name, expandText(value, nesting));
    return expanded.get(name) as string;
  };

  for (const [, keyword, body = ""] of text.matchAll(DECLARATION)) {
    if (keyword === "ATTLIST") {
      const element = body.split(/\s/, 1)[0] ?? "";
      const defaults = attributeDefaults.get(element) ?? [];
      attributeDefaults.set(element, defaults);
      for (const [, name = "", double, single] of body.slice(element.length).matchAll(ATTRIBUTE_DEFAULT)) {
        const value = double ?? single;
        if (value !== undefined) defaults.push({ name, value: expandText(value, 0) });
      }
    } else if (keyword) {
      const [, isParameter, name = "", double, single] = ENTITY.exec(body) ?? [];
      const value = double ?? single;
      if (value === undefined) {
        const message = `Entity ${quote(name)} would be read from another file, which mdd never does.`;
        throw inputError("external-entity", message, at(), "Write its text in its place.");
      }
      if (isParameter || name in entities) continue;
      declared.set(name, value);
      Object.defineProperty(entities, name, { get: () => spend(expand(name, 0)) });
    }
  }
  return { attributeDefaults };
}
