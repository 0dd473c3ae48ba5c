import { type Command, InvalidArgumentError } from "commander";
import { DEFAULTS } from "../../server/limits.js";
import { withExamples } from "../options.js";
import { printDiagnostics, printResult } from "../terminal.js";

function portNumber(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("A port is from 0 to 65535.");
  return Number(text);
}

function nonEmpty(text: string): string {
  if (text === "") throw new InvalidArgumentError("It cannot be empty.");
  return text;
}

export function addServe(program: Command): void {
  const command = program
    .command("serve")
    .description("play games in a browser, and edit their rules there")
    .option("--port <number>", "0 takes any free port", portNumber, DEFAULTS.port)
    .option("--host <address>", "where to listen; 0.0.0.0 lets other machines in", nonEmpty, DEFAULTS.host)
    .option("--data <dir>", "where matches and saved games are kept", nonEmpty, DEFAULTS.data);
  withExamples(command, ["mdd serve", "mdd serve --host 0.0.0.0 --port 3000 --data club"]).action(
    async (flags: { port: number; host: string; data: string }) => {
      const { startServer } = await import("../../server/server.js");
      const { address, editorToken, isOnLoopback } = await startServer({ ...flags, report: printDiagnostics });
      const lines = [
        `Play at ${address}`,
        `Edit rules at ${address}/editor#token=${editorToken}`,
        `Matches are kept in ${flags.data}. Ctrl+C stops the server.`,
        ...(isOnLoopback ? [] : ["Whoever can reach this machine can play, and nothing is encrypted."]),
      ];
      printResult(lines.join("\n"));
    },
  );
}
