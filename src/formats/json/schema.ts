import type { ValidateFunction } from "ajv";
import { type Diagnostic, error, quote } from "../../diagnostics/index.js";
import {
  type EObject,
  enumOf,
  type FeatureTable,
  type Resource,
  type Slot,
  type ValueKind,
  walk,
} from "../../ecore/index.js";
import { mapEntryOf } from "./conventions.js";
import { JsonOrigin } from "./origin.js";
import { memberOf, toPlainJson } from "./syntax.js";

type Schema = Record<string, unknown>;

export const JSON_TYPES: Readonly<Record<ValueKind, readonly string[]>> = {
  string: ["string"],
  boolean: ["boolean"],
  integer: ["integer"],
  bigint: ["integer", "string"],
  real: ["number", "string"],
  decimal: ["number", "string"],
  enum: ["string"],
  date: ["string", "integer"],
  bytes: ["string"],
  entry: ["object"],
  any: ["string", "number", "boolean"],
};

function itemSchema(slot: Slot): Schema {
  if (slot.isReference) return { type: slot.containment ? ["object", "null"] : ["object", "string", "null"] };
  const { kind } = slot.valueType;
  const type = [...JSON_TYPES[kind], "null"];
  const literals = enumOf(slot.type)?.eLiterals.flatMap(({ literal, name }) => [literal, name]);
  if (literals) return { type, enum: [...new Set([...literals, null])] };
  return kind === "real" ? { type, pattern: "^(NaN|-?Infinity)$" } : { type };
}

/** The JSON Schema of one class's own keys. Children are checked against their own classes, so nothing recurses. */
function classSchema(table: FeatureTable): Schema {
  const property = (slot: Slot): Schema =>
    slot.many
      ? { type: mapEntryOf(slot) ? ["array", "object", "null"] : ["array", "null"], items: itemSchema(slot) }
      : itemSchema(slot);
  return { type: "object", properties: Object.fromEntries(table.slots.map((slot) => [slot.name, property(slot)])) };
}

/**
 * Checks a JSON file with ajv, against the schema of its metamodel. Loading takes `"5"` for a number and a lone value
 * for a list; other readers of the file would not.
 */
export async function checkJsonSchema(resource: Resource<EObject>): Promise<Diagnostic[]> {
  const origin = resource.roots[0]?.$origin;
  if (!(origin instanceof JsonOrigin)) return [];
  const { Ajv } = await import("ajv");
  const ajv = new Ajv({ allErrors: true, strict: false, validateSchema: false, ownProperties: true });
  const checks = new Map<FeatureTable, ValidateFunction>();
  const problems: Diagnostic[] = [];
  walk(resource.roots, (object) => {
    const node = object.$origin === origin ? origin.objectAt(object.$offset) : undefined;
    if (!node) return;
    const check = checks.get(object.$table) ?? ajv.compile(classSchema(object.$table));
    checks.set(object.$table, check);
    if (check(toPlainJson(node, 2))) return;
    for (const { instancePath, keyword, params, message } of check.errors ?? []) {
      const [, key = "", index] = instancePath.split("/");
      const value = memberOf(node, key)?.value ?? node;
      const { offset } = (value.kind === "array" && index && value.items[Number(index)]) || value;
      const type = keyword === "pattern" ? "number" : keyword === "type" ? String(params.type[0]) : undefined;
      const wanted = type ? `must be ${/^[aeiou]/.test(type) ? "an" : "a"} ${type}` : message;
      problems.push(
        error(
          "json-schema",
          `In JSON, ${quote(key)} of ${quote(object.$table.name)} ${wanted}.`,
          origin.source.positionAt(offset),
        ),
      );
    }
  });
  return problems;
}
