import { didYouMean, error, MddError, quote } from "../diagnostics/index.js";
import { decodeText, type JsonNode, parseJson, toPlainJson } from "../formats/index.js";
import type { Host } from "../workspace/index.js";

/** What `mdd.json` in the working folder says. Paths start at that folder. */
export interface Project {
  /** The model that `generate` takes when none is named. */
  readonly model?: string;
  readonly metamodels?: readonly string[];
  readonly constraints?: readonly string[];
  readonly map?: Readonly<Record<string, string>>;
}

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

export async function readProject(host: Host): Promise<Project> {
  const uri = host.toUri("mdd.json");
  if (!host.stat(uri)) return {};
  const source = decodeText(host.toPath(uri), host.read(uri));
  const tree = parseJson(source);
  const z = await import("zod/mini");
  const paths = z.optional(z.array(z.string()));
  const keys = {
    model: z.optional(z.string()),
    metamodels: paths,
    constraints: paths,
    map: z.optional(z.record(z.string(), z.string())),
  };
  const result = z.strictObject({ ...keys, $schema: z.optional(z.string()) }).safeParse(toPlainJson(tree, 3));
  if (result.success) return result.data;
  const at = (path: readonly PropertyKey[]) => source.positionAt(offsetOf(tree, path));
  throw new MddError(
    result.error.issues.flatMap((issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) =>
            error("bad-project", `There is no setting ${quote(key)}.`, at([key]), didYouMean(key, Object.keys(keys))),
          )
        : [
            error(
              "bad-project",
              `Expected ${issue.code === "invalid_type" ? `a value of type ${issue.expected}` : "another value"} here.`,
              at(issue.path),
            ),
          ],
    ),
  );
}
