// Chess perft as whole commands, beside chess.js and chessops; and random games a second, beside boardgame.io.
// The peers are installed into a scratch folder. It prints Markdown, and needs GNU time.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build, mdd, measure, printHead, printRow, scratch } from "./models/measure.js";

const PEERS = ["chess.js@1.4.0", "chessops@0.15.1", "boardgame.io@0.50.2"];
const POSITIONS = [
  ["Kiwipete, depth 4", "4", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"],
  ["the start, depth 5", "5", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"],
];

const printed = ([program, ...args]) => execFileSync(program, args, { cwd: scratch, encoding: "utf8", stdio: "pipe" });
const numbers = (...args) =>
  printed([process.execPath, ...args])
    .split(" ")
    .map(Number);

cpSync(fileURLToPath(new URL("games", import.meta.url)), scratch, { recursive: true });
printed(["npm", "install", "--prefix", ".", "--no-audit", "--ignore-scripts", ...PEERS]);

printHead("perft, CPU s", "sequences", "mdd", "chess.js", "chessops", "chess.js / mdd", "chessops / mdd");
for (const [name, depth, position] of POSITIONS) {
  const commands = [
    [...mdd(`perft chess --depth ${depth} --position`), position],
    ...["chess-js.mjs", "chessops.mjs"].map((peer) => [process.execPath, peer, depth, position]),
  ];
  const counts = new Set(commands.map((command) => Number(printed(command))));
  if (counts.size > 1) throw new Error(`The counts differ: ${[...counts].join(", ")}.`);
  const [ours, ...theirs] = commands.map((command) => measure(command, 2).cpu);
  printRow(
    name,
    ...counts,
    ...[ours, ...theirs].map((cpu) => cpu.toFixed(2)),
    ...theirs.map((cpu) => (cpu / ours).toFixed(1)),
  );
}

printHead("random games", "a second", "moves a game");
printRow("boardgame.io's tic-tac-toe", Math.round(numbers("boardgame-io.cjs")[0]), "");
for (const file of readdirSync(new URL("../models", import.meta.url)).filter((one) => one.endsWith(".game"))) {
  const [rate, length] = numbers("playouts.mjs", build.href, file);
  printRow(file.replace(".game", ""), Math.round(rate), Math.round(length));
}
