import type { ZodMiniType } from "zod/mini";
import { didYouMean, error, MddError, quote, type SourceText } from "../diagnostics/index.js";
import { type JsonNode, parseJson, toPlainJson } from "../formats/index.js";
import type * as Zod from "./settings-schema.js";

const DEEPEST_SETTING = 4;

function offsetOf(root: JsonNode, path: readonly PropertyKey[]): number {
  let node: JsonNode | undefined = root;
  let { offset } = root;
  for (const step of path) {
    const member: { offset: number; value: JsonNode } | undefined =
      node?.kind === "object" ? node.members.find(({ key }) => key === step) : undefined;
    node = member?.value ?? (node?.kind === "array" ? node.items[Number(step)] : undefined);
    offset = (member ?? node)?.offset ?? offset;
  }
  return offset;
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
  const { schema, keys } = describe(await import("./settings-schema.js"));
  const result = schema.safeParse(toPlainJson(tree, DEEPEST_SETTING));
  if (result.success) return result.data;
  const at = (path: readonly PropertyKey[]) => source.positionAt(offsetOf(tree, path));
  throw new MddError(
    result.error.issues.flatMap((issue) => {
      if (issue.code === "unrecognized_keys") {
        return issue.keys.map((key) =>
          error(code, `There is no setting ${quote(key)}.`, at([...issue.path, key]), didYouMean(key, keys)),
        );
      }
      const expected = issue.code === "invalid_type" ? `a value of type ${issue.expected}` : "another value";
      return [error(code, `Expected ${expected} here.`, at(issue.path))];
    }),
  );
}
