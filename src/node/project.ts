import { decodeText } from "../formats/index.js";
import { type Host, readSettingsFile } from "../workspace/index.js";

/** What `mdd.json` in the working folder says. Paths start at that folder. */
export interface Project {
  /** The model that `generate` takes when none is named. */
  readonly model?: string;
  readonly metamodels?: readonly string[];
  readonly constraints?: readonly string[];
  readonly map?: Readonly<Record<string, string>>;
}

export async function readProject(host: Host, folder = host.folder): Promise<Project> {
  const uri = `${folder}mdd.json`;
  if (!host.stat(uri)) return {};
  return readSettingsFile(decodeText(host.toPath(uri), host.read(uri)), "bad-project", (z) => {
    const paths = z.optional(z.array(z.string()));
    const keys = {
      model: z.optional(z.string()),
      metamodels: paths,
      constraints: paths,
      map: z.optional(z.record(z.string(), z.string())),
    };
    return { schema: z.strictObject({ ...keys, $schema: z.optional(z.string()) }), keys: Object.keys(keys) };
  });
}
