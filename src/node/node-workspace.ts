import { gamesDomain } from "../games/domain.js";
import { Workspace as CoreWorkspace, type Domain, type WorkspaceOptions } from "../workspace/index.js";
import { NodeHost } from "./node-host.js";
import { PACKAGE_FOLDER } from "./package-folder.js";
import { type Project, readProject } from "./project.js";

/** The options of a workspace on the file system. */
export interface NodeWorkspaceOptions extends WorkspaceOptions {
  /** Where relative paths start, and where metamodels are searched for. By default the current folder. */
  readonly folder?: string | undefined;
}

const GAMES = gamesDomain(PACKAGE_FOLDER);
const BUNDLED: Domain = {
  ...GAMES,
  templateHelpers: async (words) => ({
    ...(await GAMES.templateHelpers?.(words)),
    ...(words.has("web") && { web: (await import("./web-files.js")).web }),
  }),
};

/** A workspace on the file system, which knows the bundled metamodels, models, transformations and templates. */
export class Workspace extends CoreWorkspace {
  #project: Project = {};

  constructor(options: NodeWorkspaceOptions = {}) {
    super({
      ...options,
      host: options.host ?? new NodeHost(options.folder),
      domains: [...(options.domains ?? []), BUNDLED],
    });
  }

  /** A workspace with the settings of the folder's `mdd.json`, if it has one, as the command line makes it. */
  static async open(options: NodeWorkspaceOptions = {}): Promise<Workspace> {
    const host = options.host ?? new NodeHost(options.folder);
    const project = await readProject(host);
    const constraints = [...(project.constraints ?? []), ...(options.constraints ?? [])];
    const workspace = new Workspace({ ...options, host, constraints, map: { ...project.map, ...options.map } });
    workspace.#project = project;
    for (const path of project.metamodels ?? []) await workspace.loadMetamodel(path);
    return workspace;
  }

  /** @internal */
  get project(): Project {
    return this.#project;
  }
}
