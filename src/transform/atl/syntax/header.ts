// What can be told from a file's comments and first lines, without the parser.

/** A metamodel as a file names it. */
export interface MetamodelName {
  readonly name: string;
  /** From `-- @nsURI NAME=…`. */
  readonly nsURI?: string;
  /** From `-- @path NAME=…`. */
  readonly path?: string;
}

/** The values of the comments `-- @tag value`. */
export function annotations(text: string, tag: string): string[] {
  return Array.from(text.matchAll(new RegExp(`^[ \\t]*--[ \\t]*@${tag}\\b(.*)`, "gm")), ([, value = ""]) =>
    value.trim(),
  );
}

export function metamodelName(text: string, name: string): MetamodelName {
  const valueFor = (tag: string): string | undefined =>
    annotations(text, tag)
      .map((value) => /^([^=]*)=(.*)/.exec(value))
      .find((parts) => parts?.[1]?.trim() === name)?.[2]
      ?.trim();
  return { name, nsURI: valueFor("nsURI"), path: valueFor("path") };
}

/** The metamodels of a module that has one input and one output. */
export function skimEnds(text: string): { from: MetamodelName; to: MetamodelName } | undefined {
  const [module = "", create = ""] = text.replace(/--.*|\/\*[\s\S]*?\*\//g, " ").split(";", 2);
  const words = Array.from(create.matchAll(/"([^"]*)"|[^\s:,"]+/g), ([word, quoted]) => quoted ?? word);
  const [first, , to, , , from] = words;
  if (!/^\s*module\b/.test(module) || first !== "create" || words.length !== 6) return undefined;
  return { from: metamodelName(text, from as string), to: metamodelName(text, to as string) };
}
