import { join } from "node:path";
import { type Command, Option } from "commander";
import { type InitOptions, init } from "../../node/init.js";
import { repeated, withExamples } from "../options.js";
import { printResult } from "../terminal.js";

function nextSteps(folder: string | undefined, { game, template }: InitOptions): string[] {
  const enter = folder === undefined ? [] : [`cd ${/^[\w./-]+$/.test(folder) ? folder : JSON.stringify(folder)}`];
  if (template !== undefined) return [...enter, `mdd generate --template ${template}`];
  return [...enter, ...(game ? ["mdd play hop"] : []), "mdd build"];
}

export function addInit(program: Command): void {
  const command = program
    .command("init")
    .description("start a small project that builds at once, or copy a bundled template to change it")
    .argument("[folder]", "by default the current one")
    .addOption(new Option("--game", "start a board game").conflicts("template"))
    .option("-t, --template <name>", "copy a bundled template to templates/NAME")
    .option("--only <file>", "copy only this file of the template, to override it; may repeat", repeated);
  withExamples(command, [
    "mdd init",
    "mdd init my-game --game",
    "mdd init --template docs",
    "mdd init --template summary --only summary.ejs",
  ]).action(async (folder: string | undefined, flags: InitOptions) => {
    const created = (await init({ ...flags, folder })).map((path) => `create ${join(folder ?? "", path)}`);
    printResult([...created, "", "Next:", ...nextSteps(folder, flags).map((step) => `  ${step}`)].join("\n"));
  });
}
