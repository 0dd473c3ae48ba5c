// A file of rules runs without a type check, and JavaScript reads a mistyped feature as undefined.
import type { Diagnostic } from "../../diagnostics/index.js";
import { EObject, tableOf } from "../../ecore/index.js";
import { unknownFeature } from "../engine/index.js";
import type { CodeRule } from "./rule.js";

const FIRST_PARAMETER = /^(?:[\w$]+\s*\(|\()?\s*([A-Za-z_]\w*)\s*(?:[,)]|=>)/;
const STRING_OR_COMMENT = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[\s\S]*?\*\//g;

/** The properties that a function's text reads from its first parameter. */
function namesRead(code: string): string[] {
  const [, parameter] = FIRST_PARAMETER.exec(code) ?? [];
  const uses = parameter
    ? code.replace(STRING_OR_COMMENT, "").matchAll(new RegExp(`(?<![\\w$.])${parameter}\\??\\.([\\p{L}\\w$]+)`, "gu"))
    : [];
  return Array.from(uses, ([, name = ""]) => name);
}

/** Warns of each name that a rule reads from its source and that no class has. The parameter may be shadowed. */
export function mistypedFeatures({ definition, run, mark }: CodeRule): Diagnostic[] {
  const names = new Set([definition.when, definition.bind].flatMap((code) => (code ? namesRead(String(code)) : [])));
  const holders = [EObject.prototype, String.prototype, Array.prototype];
  const isKnown = (name: string): boolean =>
    holders.some((holder) => name in holder) ||
    [definition.from, ...run.from.classes].some((type) => name in tableOf(type).Instance.prototype);
  return [...names]
    .filter((name) => !isKnown(name))
    .map((name) => ({
      ...unknownFeature(tableOf(definition.from), name, run.places.after(mark, `.${name}`)),
      severity: "warning",
    }));
}
