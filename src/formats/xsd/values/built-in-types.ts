import { NAME_PART, NAME_START } from "../../xml/characters.js";
import { NC_NAME, type Primitive, primitives } from "./primitives.js";
import { type Check, listOf, type SimpleType } from "./simple-type.js";

type Bound = bigint | undefined;

/** Name, base, least and greatest value. */
const INTEGERS: readonly (readonly [string, string, Bound, Bound])[] = [
  ["integer", "decimal", undefined, undefined],
  ["nonPositiveInteger", "integer", undefined, 0n],
  ["negativeInteger", "nonPositiveInteger", undefined, -1n],
  ["nonNegativeInteger", "integer", 0n, undefined],
  ["positiveInteger", "nonNegativeInteger", 1n, undefined],
  ["long", "integer", -9223372036854775808n, 9223372036854775807n],
  ["int", "long", -2147483648n, 2147483647n],
  ["short", "int", -32768n, 32767n],
  ["byte", "short", -128n, 127n],
  ["unsignedLong", "nonNegativeInteger", 0n, 18446744073709551615n],
  ["unsignedInt", "unsignedLong", 0n, 4294967295n],
  ["unsignedShort", "unsignedInt", 0n, 65535n],
  ["unsignedByte", "unsignedShort", 0n, 255n],
];

function describeRange(least: Bound, most: Bound): string {
  if (least === undefined) return most === undefined ? "a whole number" : `a whole number, ${most} or less`;
  return most === undefined ? `a whole number, ${least} or more` : `a whole number from ${least} to ${most}`;
}

function makeBuiltInTypes(): Map<string, SimpleType> {
  const types = new Map<string, SimpleType>();
  const get = (name: string): SimpleType => types.get(name) as SimpleType;
  const spaces = primitives();
  const atoms = (name: string, space: string, primitive: Primitive): void => {
    const [variety, base] = [{ of: "atoms", space, primitive } as const, types.get("anySimpleType")];
    types.set(name, {
      kind: "simple",
      base,
      variety,
      whiteSpace: space === "string" ? "preserve" : "collapse",
      checks: [],
    });
  };
  const derive = (name: string, base: string, changes: Partial<SimpleType>): void => {
    types.set(name, { ...get(base), base: get(base), ...changes });
  };
  const narrow = (name: string, base: string, expected: string, accepts: (text: string) => boolean): void =>
    derive(name, base, { expected, checks: [({ text }) => (accepts(text) ? undefined : expected)] });
  const spelt = (name: string, base: string, expected: string, source: string): void => {
    const spelling = new RegExp(`^${source}$`, "u");
    narrow(name, base, expected, (text) => spelling.test(text));
  };

  atoms("anySimpleType", "string", spaces.string as Primitive);
  for (const [name, primitive] of Object.entries(spaces)) atoms(name, name, primitive);
  derive("normalizedString", "string", { whiteSpace: "replace" });
  derive("token", "normalizedString", { whiteSpace: "collapse" });
  spelt("language", "token", "a language tag such as en-GB", "[A-Za-z]{1,8}(?:-[A-Za-z\\d]{1,8})*");
  spelt("NMTOKEN", "token", "one word of letters, digits and . - _ :", `[${NAME_PART}:]+`);
  spelt("Name", "token", "an XML name", `[${NAME_START}:][${NAME_PART}:]*`);
  spelt("NCName", "Name", "an XML name without a colon", NC_NAME);
  derive("ENTITY", "NCName", {});
  for (const role of ["ID", "IDREF"] as const) {
    derive(role, "NCName", { variety: { of: "atoms", space: "string", primitive: spaces.string as Primitive, role } });
  }
  const isFilled: Check = ({ text }) => (text ? undefined : "at least 1 item");
  for (const [name, item] of Object.entries({ NMTOKENS: "NMTOKEN", IDREFS: "IDREF", ENTITIES: "ENTITY" })) {
    types.set(name, { ...listOf(get(item)), checks: [isFilled] });
  }
  for (const [name, base, least, most] of INTEGERS) {
    const isWithin = (value: bigint): boolean => value >= (least ?? value) && value <= (most ?? value);
    narrow(name, base, describeRange(least, most), (text) => !text.includes(".") && isWithin(BigInt(text)));
  }
  return types;
}

let builtIns: ReadonlyMap<string, SimpleType> | undefined;

/** XML Schema's own simple types, by name. */
export function builtInTypes(): ReadonlyMap<string, SimpleType> {
  builtIns ??= makeBuiltInTypes();
  return builtIns;
}

export function builtInType(name: "anySimpleType" | "string" | "boolean" | "integer" | "QName"): SimpleType {
  return builtInTypes().get(name) as SimpleType;
}
