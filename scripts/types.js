import { root } from "./bundle.js";

export const TYPES_FOLDER = "src/games/generated";

/** The TypeScript types of the metamodels that `mdd/games` exports, made by mdd's own generator. */
export async function generateTypes({ Workspace, generate }) {
  const workspace = new Workspace({ folder: root });
  const settings = { import: "../../workspace/generated-imports.js", zod: "false" };
  const files = [];
  for (const name of ["BoardGame", "GameDSL"]) {
    const metamodel = await workspace.load(`metamodel/${name}.emf`);
    files.push(...(await generate(metamodel, { template: "typescript", settings })));
  }
  return files;
}
