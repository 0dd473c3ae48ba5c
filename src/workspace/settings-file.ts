import type { core, ZodMiniType } from "zod/mini";
import {
  didYouMean,
  error,
  inputError,
  MddError,
  type Position,
  quote,
  quoteList,
  type SourceText,
} from "../diagnostics/index.js";
import { type JsonNode, parseJson, toPlainJson } from "../formats/index.js";
import type * as Zod from "./settings-schema.js";

const DEEPEST_SETTING = 5;
/** The version of every such file that this release reads. */
const VERSION = 1;

const TYPE_NAMES: Readonly<Record<string, string>> = { record: "object" };

/** Where the value at `path` is; or, if it is missing, the nearest one above it. */
function placeOf(root: JsonNode, path: readonly PropertyKey[]): { offset: number; node: JsonNode | undefined } {
  let node: JsonNode | undefined = root;
  let { offset } = root;
  for (const step of path) {
    const member: { offset: number; value: JsonNode } | undefined =
      node?.kind === "object" ? node.members.find(({ key }) => key === step) : undefined;
    node = member?.value ?? (node?.kind === "array" ? node.items[Number(step)] : undefined);
    offset = (member ?? node)?.offset ?? offset;
  }
  return { offset, node };
}

/** For a fault in a setting that shows only when it is used. */
export function positionOfSetting(source: SourceText, path: readonly PropertyKey[]): Position {
  return source.positionAt(placeOf(parseJson(source), path).offset);
}

/** The message and the hint for a value that is there, or is not. */
function explain(issue: core.$ZodIssue, node: JsonNode | undefined): [string, string?] {
  if (issue.code === "custom") return [issue.message];
  const options = "options" in issue ? (issue.options as unknown[]) : "values" in issue ? issue.values : undefined;
  const names = options?.filter((option) => typeof option === "string") ?? [];
  if (!node) {
    const hint = names.length > 0 ? `It may be ${quoteList(names)}.` : undefined;
    return [`The setting ${quote(String(issue.path.at(-1)))} is missing here.`, hint];
  }
  if (names.length > 0)
    return [`Expected ${quoteList(names)} here.`, node.kind === "string" ? didYouMean(node.text, names) : undefined];
  if (issue.code === "invalid_type")
    return [`Expected a value of type ${TYPE_NAMES[issue.expected] ?? issue.expected} here.`];
  if (issue.code === "too_small") return ["This cannot be empty."];
  return [`Expected ${options?.join(" or ") ?? "another value"} here.`];
}

/**
 * Reads a JSON file of mdd's own, such as `mdd.json`. `describe` gives its schema, and the keys to suggest for one
 * that is mistyped. zod is loaded only here, to keep start-up short.
 */
export async function readSettingsFile<T>(
  source: SourceText,
  code: string,
  describe: (z: typeof Zod) => { schema: ZodMiniType<T>; keys: readonly string[] },
): Promise<T> {
  const tree = parseJson(source);
  const data = toPlainJson(tree, DEEPEST_SETTING);
  const at = (path: readonly PropertyKey[]) => source.positionAt(placeOf(tree, path).offset);
  const version = (data as { version?: unknown } | null)?.version;
  if (typeof version === "number" && version > VERSION) {
    const message = `This file has format version ${version}, and this mdd reads version ${VERSION}.`;
    throw inputError(code, message, at(["version"]), "Update mdd.");
  }
  const { schema, keys } = describe(await import("./settings-schema.js"));
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const faults = result.error.issues.flatMap((issue) => {
    if (issue.code !== "unrecognized_keys") {
      const [message, hint] = explain(issue, placeOf(tree, issue.path).node);
      return [error(code, message, at(issue.path), hint)];
    }
    return issue.keys.map((key) =>
      keys.includes(key)
        ? error(code, `The setting ${quote(key)} does not belong here.`, at([...issue.path, key]))
        : error(code, `There is no setting ${quote(key)}.`, at([...issue.path, key]), didYouMean(key, keys)),
    );
  });
  throw new MddError(faults);
}
