import { runBggl } from "../../../src/games/bggl/compile.js";
import { modelOf } from "../bgd/support.js";

export function outputOf(text: string, input = ""): string {
  const [lines, typed] = [[] as string[], input.split("\n")];
  runBggl(
    modelOf(text, "test.bggl").root,
    (line) => lines.push(line),
    () => typed.shift(),
  );
  return lines.join("\n");
}

export const inGame = (body: string) => `piece X, O, King; player p1, p2;
rule is(int n): X { return test n, , , ; }
rule slant(boolean over): X, O { return test , diag, over, true; }
func fib(int n) returns int { if (n < 2) { return n; } return fib(n - 1) + fib(n - 2); }
game { board = <[X, O, _, _] [_, O, X, _] [_, _, _, X]>;
${body}
}`;

/** Statements, and what they print. */
export const CASES = [
  ["print board;", "  0 1 2 3\n0 X O _ _\n1 _ O X _\n2 _ _ _ X"],
  ["board = <[King, _]>; print board;", "        0    1\n   0 King    _"],
  ['print "" + <_1> + <|3> + <\\0> + <\\1> + <\\-2>;', "[_,O,X,_][_,_,X][X,O,_][O,X,X][_]"],
  ['print "" + </0> + </-3> + </1> + </2>;', "[_,X,_][X][_,_][X]"],
  ["print <_0>==[X, O, _, _] && <|0> != [X, _] && board != <[X]>;", "true"],
  ['int i; boolean b; string s; piece c; player p; move m; print "" + i + b + s + c + p + m;', "0false_nonenone"],
  ['print 7 / -2 + " " + -7 % 2 + " " + (2147483647 + 1 == -2147483648) + " " + fib(15);', "-3 -1 true 610"],
  ['print "a\\t\\"é\\\\" + [1, 2] + [p1] + [true] == "a\\t\\"é\\\\[1,2][p1][true]";', "true"],
  ["print :^:X:0:0:(1 + 1):2; print :+:O:0:1 == :+:O:0:1;", ":^:X:0:0:2:2\ntrue"],
  ["apply :^:X:0:0:0:1; apply :-:O:1:1; apply :+:O:2:3; print <|1>; print <|3>;", "[X,_,_]\n[_,_,O]"],
  ["move m = :^:X:0:0:2:2; print [slant(true):m, slant(false):m, is(2):m, is(1):m];", "[true,false,true,false]"],
  ["move m; print [is(0)::+:X:0:0, is(0)::+:O:0:0, is(0)::+:X:3:0, is(0):m];", "[true,false,false,false]"],
  ["int i, n = 3; for (i = 1 to n) { n = 0; print i; i = 9; }", "1\n2\n3"],
  ["int i; for (i = 2147483646 to 2147483647) { int k; k = k + 1; print k; }", "1\n1"],
  ["int i, to = 2; for (i = 1 to to) { board = <[X]>; print <_0>; apply :-:X:0:0; }", "[X]\n[X]"],
  ["if (false) { print 1; } else if (1 > 0 || 1 / 0 > 0) { print 2; } else { print 3; }", "2"],
];
