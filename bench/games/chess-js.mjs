import { Chess } from "chess.js";

console.log(new Chess(process.argv[3]).perft(Number(process.argv[2])));
