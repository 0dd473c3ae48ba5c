// chessops's own perft only counts the last moves. This one makes them too, as mdd does to test them.
import { Chess } from "chessops/chess";
import { parseFen } from "chessops/fen";

const PROMOTIONS = ["queen", "rook", "bishop", "knight"];

function perft(position, depth) {
  if (depth === 0) return 1;
  let leaves = 0;
  for (const [from, targets] of position.allDests()) {
    const promotes = position.board.pawn.has(from) && from >> 3 === (position.turn === "white" ? 6 : 1);
    for (const to of targets) {
      for (const promotion of promotes ? PROMOTIONS : [undefined]) {
        const next = position.clone();
        next.play({ from, to, promotion });
        leaves += perft(next, depth - 1);
      }
    }
  }
  return leaves;
}

console.log(perft(Chess.fromSetup(parseFen(process.argv[3]).unwrap()).unwrap(), Number(process.argv[2])));
