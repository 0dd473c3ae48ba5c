import type { output } from "zod/mini";
import { decodeText } from "../formats/index.js";
import { type Host, readSettingsFile } from "../workspace/index.js";
import { projectSchema } from "./project-schema.js";

export const PROJECT_FILE = "mdd.json";

/** @internal What `mdd.json` in the working folder says. Paths start at that folder. */
export type Project = output<ReturnType<typeof projectSchema>["schema"]>;

/** @internal */
export async function readProject(host: Host, folder = host.folder): Promise<Project> {
  const uri = folder + PROJECT_FILE;
  if (!host.stat(uri)) return {};
  return readSettingsFile(decodeText(host.toPath(uri), host.read(uri)), "bad-project", projectSchema);
}
