// Translates the metamodel's JSON Schema, so that the two accept the same files.
import { claim, INHERITED, identifier, listOf, propertyKey, quoted, unionOf } from "./syntax.js";

const SCALARS = {
  string: { type: "string", zod: "z.string()" },
  boolean: { type: "boolean", zod: "z.boolean()" },
  integer: { type: "number", zod: "z.int()" },
  number: { type: "number", zod: "z.number()" },
  null: { type: "null", zod: "z.null()" },
  object: { type: "Record<string, unknown>", zod: "z.record(z.string(), z.unknown())" },
};

/** The definition that a `$ref` names, and the property in it. */
function targetOf({ $ref }) {
  const steps = $ref.split("/").map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));
  return { definition: steps[2], property: steps[4] };
}

function union(options) {
  const given = options.filter(({ type }) => type !== "null");
  const zod = given.length === 1 ? given[0].zod : `z.union([${given.map((option) => option.zod).join(", ")}])`;
  const type = [...new Set(options.map((option) => option.type))].join(" | ");
  return { type, zod: given.length < options.length ? `${zod}.nullable()` : zod };
}

/** `__proto__: …` would set the prototype of an object literal. */
const literalKey = (name) => (name === "__proto__" ? `[${quoted(name)}]` : propertyKey(name));

class Translator {
  #names = new Map();
  /** By definition, the properties that others take from it all together. */
  #shared = new Map();

  constructor(definitions) {
    this.definitions = definitions;
    const taken = new Set(["Model"]);
    const keys = Object.keys(definitions);
    for (const key of [...keys.filter((one) => !one.includes(".")), ...keys.filter((one) => one.includes("."))]) {
      const [name, role] = key.replace(/^mdd\./, "").split(".");
      const stem = { root: "Root", object: "Common" }[key.startsWith("mdd.") && name] ?? identifier(name);
      this.#names.set(key, claim(taken, stem + ({ child: "Child", entry: "Entry" }[role] ?? "")));
    }
    for (const schema of Object.values(definitions).filter((one) => one.additionalProperties === false)) {
      for (const [key, names] of this.#inheritedBy(schema)) this.#shared.set(key, { names, required: schema.required });
    }
  }

  /** The definitions whose own properties all recur in `schema`, each with their names. */
  #inheritedBy({ properties = {} }) {
    const sources = Object.entries(properties).flatMap(([name, schema]) => {
      const target = schema.$ref && targetOf(schema);
      return target?.property === name ? [target.definition] : [];
    });
    return [...new Set(sources)].flatMap((key) => {
      const names = this.#ownNames(key);
      return sources.filter((source) => source === key).length === names.length ? [[key, names]] : [];
    });
  }

  /** Feature maps are left out: a subclass may add to what their entries can be. */
  #ownNames(key) {
    const { properties, additionalProperties } = this.definitions[key];
    const isOwn = (schema) => !(schema.$ref && targetOf(schema).property) && !schema.items?.$ref?.endsWith(".entry");
    const entries = Object.entries(properties).filter(([, schema]) => isOwn(schema));
    const isClassKey = ([, schema]) => additionalProperties === false && schema.enum !== undefined;
    return entries.filter((entry) => !isClassKey(entry)).map(([name]) => name);
  }

  #resolved(schema) {
    const target = schema.$ref && targetOf(schema);
    return target?.property === undefined ? schema : this.definitions[target.definition].properties[target.property];
  }

  /** The TypeScript type and the zod expression of a schema that is no class. */
  value(schema, indent = "") {
    if (schema.$ref) return this.#reference(targetOf(schema).definition);
    if (schema.not) return { type: "never", zod: "z.never()" };
    if (schema.enum) {
      const texts = schema.enum.map(quoted);
      return { type: texts.join(" | "), zod: listOf("z.enum([", texts, "])", indent), members: texts };
    }
    if (schema.if) {
      const child = this.value(schema.else, indent);
      const members = [...(child.members ?? [child.type]), "Link"];
      return { type: members.join(" | "), zod: `childOrLink(${child.zod})`, members };
    }
    if (schema.allOf || schema.anyOf?.[0].properties) return this.#choice(schema, indent);
    if (schema.anyOf) return union(schema.anyOf.map((option) => this.value(option)));
    if (schema.items) {
      const { type, zod } = this.value(schema.items);
      const bounds = [schema.minItems && `.min(${schema.minItems})`, schema.maxItems && `.max(${schema.maxItems})`];
      return { type: type.includes(" | ") ? `(${type})[]` : `${type}[]`, zod: `z.array(${zod})${bounds.join("")}` };
    }
    if (schema.additionalProperties) {
      const { type, zod } = this.value(schema.additionalProperties);
      return { type: `{ [key: string]: ${type} }`, zod: `z.record(z.string(), ${zod})` };
    }
    const text = schema.pattern ? { type: "string", zod: `z.string().regex(/${schema.pattern}/)` } : SCALARS.string;
    return union([schema.type].flat().map((type) => (type === "string" ? text : SCALARS[type])));
  }

  #reference(key) {
    const name = this.#names.get(key);
    return key === "mdd.link" ? { type: "Link", zod: "link" } : { type: `${name}Json`, zod: `${name}Schema` };
  }

  #choice({ allOf, anyOf }, indent) {
    const cases = (allOf?.map((one) => ({ ...one.if, ...one.then })) ?? anyOf).map((one) => ({
      ...this.value({ $ref: one.$ref }),
      names: Object.values(one.properties)[0].enum.map(quoted),
      isImplied: !one.required,
    }));
    const implied = cases.find(({ isImplied }) => isImplied);
    const rows = cases.map(({ zod, names }) => `[${[zod, ...names].join(", ")}]`);
    const members = cases.map(({ type }) => type);
    const zod = listOf("byClass([", rows, implied ? `], ${implied.zod})` : "])", indent);
    return { type: members.join(" | "), zod, members };
  }

  /** The lines of an interface, and the entries of a zod shape. */
  #fields(schema, names) {
    const fields = names.map((name) => {
      const property = this.#resolved(schema.properties[name]);
      const { type, zod } = this.value(property, "    ");
      const isRequired = schema.required?.includes(name);
      const optional = INHERITED.has(name) ? `ownKey(${zod})` : `${zod}.optional()`;
      const expression = isRequired ? zod : optional.replace(/\.nullable\(\)\.optional\(\)$/, ".nullish()");
      const held = INHERITED.has(name) ? "unknown" : isRequired ? type : `${type} | undefined`;
      return {
        line: `\n  ${propertyKey(name)}${isRequired ? "" : "?"}: ${held};`,
        entry: `${literalKey(name)}: ${expression}`,
      };
    });
    const body = fields.length > 0 ? `{${fields.map(({ line }) => line).join("")}\n}` : "{}";
    return { body, entries: fields.map(({ entry }) => entry) };
  }

  /** What subclasses take from a class. It is a function, since classes refer to each other. */
  #keys(key) {
    const { names, required } = this.#shared.get(key);
    const { body, entries } = this.#fields({ ...this.definitions[key], required }, names);
    const name = this.#names.get(key);
    return `interface ${name}Keys ${body}\n\n${listOf(`const keysOf${name} = () => ({`, entries, "});")}`;
  }

  #object(key, schema) {
    const name = this.#names.get(key);
    const bases = [
      ...this.#inheritedBy(schema),
      ...(this.#shared.has(key) ? [[key, this.#shared.get(key).names]] : []),
    ];
    const covered = new Set(bases.flatMap(([, names]) => names));
    const rest = Object.keys(schema.properties).filter((property) => !covered.has(property));
    const { body, entries } = this.#fields(schema, rest);
    const baseNames = bases.map(([base]) => this.#names.get(base));
    const heritage = bases.length > 0 ? ` extends ${baseNames.map((base) => `${base}Keys`).join(", ")}` : "";
    const shape = [...baseNames.map((base) => `...keysOf${base}()`), ...entries];
    return [
      `export interface ${name}Json${heritage} ${body}\n`,
      `export const ${name}Schema: z.ZodType<${name}Json> = z.lazy(() =>`,
      `  ${listOf("z.strictObject({", shape, "})", "  ")},`,
      ");",
    ].join("\n");
  }

  #entry(key, schema) {
    const name = this.#names.get(key);
    const known = Object.keys(schema.properties);
    const { body, entries } = this.#fields(schema, known);
    return [
      `export interface ${name}Json ${body.replace(/\n?\}$/, "\n  [key: string]: unknown;\n}")}\n`,
      `export const ${name}Schema: z.ZodType<${name}Json> = z.lazy(() =>`,
      `  ${listOf("mapEntry({", entries, "})", "  ")},`,
      ");",
    ].join("\n");
  }

  declarations(key, schema) {
    const name = this.#names.get(key);
    const comment = schema.description;
    if (key === "mdd.link") return [];
    const keys = this.#shared.has(key) ? [this.#keys(key)] : [];
    if (schema.patternProperties) return [{ text: this.#entry(key, schema) }];
    if (schema.additionalProperties === false)
      return [...keys.map((text) => ({ text })), { comment, text: this.#object(key, schema) }];
    if (schema.properties && !schema.allOf) return keys.map((text) => ({ comment, text }));
    const { type, zod: expression, members = [type] } = this.value(schema, schema.enum ? "" : "  ");
    const head = `export const ${name}Schema`;
    // The compiler cannot infer what a dispatch gives.
    const zod = expression.replace(/^(byClass|childOrLink)\(/, `$1<${name}Json>(`);
    const isShort = head.length + name.length + zod.length < 80 && !zod.includes("\n");
    const lazy = `${head}: z.ZodType<${name}Json> = z.lazy(() =>${isShort ? ` ${zod}` : `\n  ${zod},\n`});`;
    const constant = schema.enum
      ? listOf(`${head}: z.ZodEnum<{ [Text in ${name}Json]: Text }> = z.enum([`, members, "]);")
      : lazy;
    return [{ comment, text: `${unionOf(`export type ${name}Json`, members)}\n\n${constant}` }];
  }

  model() {
    const { type, zod } = this.#reference("mdd.root");
    return `export const ModelSchema: z.ZodType<${type} | ${type}[]> = z.lazy(() => oneOrList(${zod}));`;
  }
}

/** The declarations of the schema file, each `{ comment, text }`. */
export function zodDeclarations({ $defs }) {
  const translator = new Translator($defs);
  return [
    { comment: "A whole file: its root, or a list of roots.", text: translator.model() },
    ...Object.entries($defs).flatMap(([key, schema]) => translator.declarations(key, schema)),
  ];
}
