import {
  type Diagnostic,
  didYouMean,
  error,
  inputError,
  MddError,
  type Position,
  quote,
  quoteList,
} from "../diagnostics/index.js";
import { type Locator, readSettingsFile } from "../workspace/index.js";

interface Setting {
  /** It is also the hint for a value that does not match. */
  readonly description?: string;
  readonly default?: string;
  /** A regular expression that the whole value must match. */
  readonly pattern?: string;
}

/** What a template's `template.json` says. */
export interface Manifest {
  /** The template that gives every file which this one lacks. */
  readonly extends?: string;
  /** Subfolders, each a template of its own, of which the one that suits the model runs. */
  readonly variants?: readonly string[];
  /** The metamodels that it serves, each by package name or namespace. Without any, it serves all. */
  readonly metamodels?: readonly string[];
  readonly settings?: Readonly<Record<string, Setting>>;
}

const MANIFEST_FILE = "template.json";
/** The setting that stands for every name which is not declared. */
const ANY_SETTING = "*";

function wholeMatch(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`, "u");
}

/** The place of a value in the `template.json` of `folder`. */
export function placeInManifest(value: string, locator: Locator, folder: string): Position {
  const source = locator.readSource(folder + MANIFEST_FILE);
  return source.positionAt(Math.max(0, source.text.indexOf(JSON.stringify(value))));
}

export async function readManifest(locator: Locator, folder: string): Promise<Manifest> {
  const uri = folder + MANIFEST_FILE;
  if (!locator.isFile(uri)) return {};
  const manifest: Manifest = await readSettingsFile(locator.readSource(uri), "bad-template", (z) => {
    const text = z.optional(z.string());
    const setting = { description: text, default: text, pattern: text };
    const keys = {
      version: z.optional(z.literal(1)),
      extends: text,
      variants: z.optional(z.array(z.string())),
      metamodels: z.optional(z.array(z.string())),
      settings: z.optional(z.record(z.string(), z.strictObject(setting))),
    };
    return { schema: z.strictObject(keys), keys: Object.keys({ ...keys, ...setting }) };
  });
  for (const { pattern = "" } of Object.values(manifest.settings ?? {})) {
    try {
      wholeMatch(pattern);
    } catch {
      const at = placeInManifest(pattern, locator, folder);
      throw inputError("bad-template", `${quote(pattern)} is no regular expression.`, at);
    }
  }
  return manifest;
}

/** What `own` says, and for all that it leaves open, what `inherited` says. */
export function mergeManifests(inherited: Manifest, own: Manifest): Manifest {
  return { ...inherited, ...own, settings: { ...inherited.settings, ...own.settings } };
}

/** Every declared or given setting with its value, which is null where none is given and there is no default. */
export function resolveSettings(
  { settings = {} }: Manifest,
  given: Readonly<Record<string, string | undefined>>,
): Record<string, string | null> {
  const { [ANY_SETTING]: further, ...named } = settings;
  const declared = new Map(Object.entries(named));
  const values = new Map(Object.entries(given));
  const problems = [...values].flatMap(([name, value]): Diagnostic[] => {
    const setting = declared.get(name) ?? further;
    if (!setting) {
      const names = [...declared.keys()];
      const choices = names.length > 0 ? `It has ${quoteList(names, "and")}.` : "Its template.json declares none.";
      const hint = didYouMean(name, names) ?? choices;
      return [error("unknown-setting", `The template has no setting ${quote(name)}.`, undefined, hint)];
    }
    const { pattern, description } = setting;
    if (value === undefined || pattern === undefined || wholeMatch(pattern).test(value)) return [];
    const hint = description ?? `It must match ${pattern}.`;
    return [error("bad-setting", `The setting ${quote(name)} cannot be ${quote(value)}.`, undefined, hint)];
  });
  if (problems.length > 0) throw new MddError(problems, "usage");
  const defaults = [...declared].map(([name, setting]) => [name, setting.default ?? null]);
  return Object.fromEntries([...defaults, ...[...values].filter(([, value]) => value !== undefined)]);
}
