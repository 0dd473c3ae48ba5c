// Runs the steps of `mdd.json`, and gathers their files without writing them.

import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import {
  atMostWarning,
  type Diagnostic,
  gatheredError,
  inputError,
  isError,
  quote,
  usageError,
} from "../diagnostics/index.js";
import type { Resource } from "../ecore/index.js";
import { checkResult, findTemplate, generate, templateName } from "../generate/index.js";
import { placeOutputs, transform } from "../transform/index.js";
import { checkConformance, validateFiles } from "../validate/index.js";
import { companionsOf, outputFile } from "../workspace/index.js";
import type { Workspace } from "./node-workspace.js";
import type { Project } from "./project.js";
import { defaultFolderFor } from "./write-files.js";
import type { Output } from "./write-plan.js";

type Step = NonNullable<Project["steps"]>[number];
type StepOf<Kind> = Extract<Step, { run: Kind }>;

/** In a folder's record, it stands for a template as the source of the files of all other steps. */
const BUILD = "mdd build";

export class Steps {
  /** By the path of each output folder. */
  readonly outputs = new Map<string, { files: Output[]; templates: string[] }>();
  /** The URIs of the models whose problems have been reported. */
  readonly #checked = new Set<string>();
  /** The URIs that a step has written, and that one has read as its model. */
  readonly #written = new Set<string>();
  readonly #read = new Set<string>();

  /** The workspace's host must keep writes in memory. */
  constructor(readonly workspace: Workspace) {}

  /** Whether a step reads or writes the file, or the project names it. */
  uses(path: string): boolean {
    const { host, project, resources } = this.workspace;
    const uri = host.toUri(path);
    const checked = (project.steps ?? []).flatMap((step) => (step.run === "validate" && step.paths) || []);
    return (
      this.#written.has(uri) ||
      this.#read.has(uri) ||
      resources.some((resource) => resource.uri === uri) ||
      [project.model, ...checked].some((named) => named !== undefined && host.toUri(named) === uri)
    );
  }

  async run(step: Step): Promise<void> {
    switch (step.run) {
      case "validate":
        return this.#validate(step);
      case "convert":
        return this.#addModel(await this.#load(step.model, false), step.output);
      case "transform":
        return this.#transform(step);
      case "generate":
        return this.#generate(step);
      case "diagram":
        return this.#draw(step);
    }
  }

  async #validate({ paths, constraints }: StepOf<"validate">): Promise<void> {
    const reports = await validateFiles(this.workspace, paths ?? [this.#defaultModel()], { constraints });
    const problems = reports.flatMap(({ diagnostics }) => diagnostics);
    if (problems.some(isError)) throw gatheredError(problems);
    this.#report(problems);
    for (const { file } of reports) this.#checked.add(this.workspace.host.toUri(file));
  }

  async #transform(step: StepOf<"transform">): Promise<void> {
    const { workspace } = this;
    const { in: inputs, out = {}, output, to, metamodels, libraries, superimpose } = step;
    if (inputs && step.model !== undefined) throw usageError("bad-project", "Give either 'model' or 'in'.");
    for (const path of Object.values(metamodels ?? {})) await workspace.loadMetamodel(path);
    const named: Record<string, Resource> = {};
    for (const [name, path] of Object.entries(inputs ?? {})) named[name] = await this.#load(path);
    const source = inputs ? named : await this.#load(step.model);
    const options = { to, with: step.with, metamodels, libraries, superimpose, workspace, onLog: console.error };
    const result = await transform(source, options);
    this.#report(result.diagnostics);

    const targets = Object.entries(result.targets);
    const stranger = Object.keys(out).find((name) => !Object.hasOwn(result.targets, name));
    if (stranger) throw usageError("unknown-model", `The transformation has no output ${quote(stranger)}.`);
    const hintFor = (name: string): string => `Give the step an 'output', or ${quote(name)} a file in 'out'.`;
    const { paths, folder } = placeOutputs(Object.keys(result.targets), out, output, hintFor);
    // Each model takes its place before any is written, since links between them depend on it.
    const placed = targets.map(([name, target]) => {
      const path = paths.get(name) as string;
      if (target === source) return { path, model: target };
      workspace.close(target);
      return { path, model: workspace.create(path, [...target.roots]) };
    });
    for (const { path, model } of placed) this.#report(checkResult(model, quote(path)));
    for (const { path, model } of placed) {
      await this.#addModel(model, path);
      this.#checked.add(workspace.host.toUri(path));
    }
    const texts = result.files.map(({ path, text }) => ({ path, bytes: Buffer.from(text), template: BUILD }));
    if (texts.length > 0) return this.#add(folder, texts, BUILD);
    if (targets.length > 0) return;
    if (typeof result.value !== "string" || output === undefined)
      throw inputError("no-target", "This query gives no text for 'output', and writes no file.");
    await this.#addFile(output, Buffer.from(result.value));
  }

  async #generate({ model, template, output, set: settings }: StepOf<"generate">): Promise<void> {
    const name = templateName(findTemplate(this.workspace.locator, template));
    const files = await generate(await this.#load(model), { template, settings });
    await this.#add(output ?? defaultFolderFor(name), files, name);
  }

  async #draw({ model, output, focus, depth, objects }: StepOf<"diagram">): Promise<void> {
    const { diagram, diagramFormatOf } = await import("../diagram/index.js");
    const options = { format: diagramFormatOf(this.workspace.host.toUri(output)), focus, depth, objects };
    await this.#addFile(output, Buffer.from(await diagram(await this.#load(model, false), options)));
  }

  #defaultModel(): string {
    const { model } = this.workspace.project;
    if (model !== undefined) return model;
    throw usageError("no-model", "This step names no model.", "Name one here, or give the project a 'model'.");
  }

  /** A broken constraint is a warning here, as it is for the commands. */
  async #load(path = this.#defaultModel(), checks = true): Promise<Resource> {
    const model = await this.workspace.load(path);
    this.#read.add(model.uri);
    if (this.#checked.has(model.uri)) return model;
    this.#report(model.diagnostics);
    if (!checks) return model;
    this.#checked.add(model.uri);
    this.#report(checkConformance(model).map(atMostWarning));
    return model;
  }

  #report(diagnostics: readonly Diagnostic[]): void {
    for (const diagnostic of diagnostics) this.workspace.options.onNote?.(diagnostic);
  }

  async #addModel(model: Resource, path: string): Promise<void> {
    const { host } = this.workspace;
    await this.#addFile(path, Buffer.concat([...outputFile(model, host.toUri(path)).content]));
    for (const [name, text] of companionsOf(model, host.toUri(path))) {
      const beside = join(dirname(path), name);
      // Several models in one folder share it.
      if (!this.#written.has(host.toUri(beside))) await this.#addFile(beside, Buffer.from(text));
    }
  }

  #addFile(path: string, bytes: Buffer): Promise<void> {
    return this.#add(dirname(path), [{ path: basename(path), bytes, template: BUILD }], BUILD);
  }

  async #add(folder: string, files: readonly Output[], template: string): Promise<void> {
    const { workspace } = this;
    const { host } = workspace;
    const staged = files.map((file) => ({
      uri: host.toUri(join(folder, file.path)),
      content: ["bytes" in file ? file.bytes : Buffer.from(file.text)],
    }));
    for (const { uri } of staged) {
      const file = quote(host.toPath(uri));
      if (this.#written.has(uri)) throw inputError("same-output", `An earlier step writes ${file} too.`);
      if (this.#read.has(uri)) throw inputError("refused-write", `This step would replace ${file}, which is an input.`);
      this.#written.add(uri);
      this.#checked.delete(uri);
    }
    await host.write(staged);
    // Later steps read what this one wrote, not what was there before.
    const uris = new Set(staged.map(({ uri }) => uri));
    for (const resource of workspace.resources) if (uris.has(resource.uri)) workspace.close(resource);
    workspace.locator.forgetTree();
    const key = resolve(fileURLToPath(host.folder), folder);
    const earlier = this.outputs.get(key);
    this.outputs.set(key, {
      files: [...(earlier?.files ?? []), ...files],
      templates: [...(earlier?.templates ?? []), template],
    });
  }
}
