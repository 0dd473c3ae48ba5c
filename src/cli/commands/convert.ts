import type { Command } from "commander";
import type { SaveOptions } from "../../ecore/index.js";
import { loadModel, openWorkspace, type WorkspaceFlags, withExamples, withWorkspaceOptions } from "../options.js";

interface ConvertFlags extends WorkspaceFlags, SaveOptions {
  output: string;
}

export function addConvert(program: Command): void {
  const command = program
    .command("convert")
    .description("save a model or metamodel in another format")
    .argument("<input>", "a file, the name of a bundled model, or - for standard input")
    .requiredOption("-o, --output <file>", "its extension gives the format; - is standard output")
    .option("--format <format>", "xml, json, emfatic, game, bgd or bggl, whatever the extension")
    .option("--defaults", "also write the attributes that have their default value");
  withExamples(withWorkspaceOptions(command), [
    "mdd convert chess.xml -o chess.json",
    "mdd convert reversi -o my-reversi.game",
    "mdd convert library.ecore -o library.emf",
    "mdd convert order.xml -m order.xsd -o order.json",
  ]).action(async (input: string, flags: ConvertFlags) => {
    const model = await loadModel(await openWorkspace(flags), input, flags);
    await model.save(flags.output, flags);
  });
}
