// What people write before they know the language's own word, and which no likeness of spelling would suggest.
const ADVICE: readonly (readonly [words: string, hint: string])[] = [
  ["row rank", "A cell's row is its 'y', from 1 at the bottom."],
  ["column col file", "A cell's column is its 'x', from 1 at the left."],
  ["pieces", "Pieces are known by their cells: 'me.cells', or 'me.cells(Kind)'."],
  ["piece type", "What stands on a cell is its 'kind'."],
  ["player color colour", "A piece's player is the 'owner' of its cell, and the player to move is 'me'."],
  ["opponent enemy other", "The next player is 'me.next', and a cell with another's piece is 'theirs'."],
  ["occupied", "Write 'not c.empty'."],
  ["neighbours neighbors", "Write 'c.adjacent' or 'c.orthogonal'."],
  ["left right", "The directions along a row are 'west' and 'east'."],
  ["board", "The board's cells are 'cells'."],
  ["filter where", "Write '->select(…)'."],
  ["map", "Write '->collect(…)'."],
  ["all every", "Write '->forAll(…)'."],
  ["some", "Write '->exists(…)'."],
  ["contains has", "Write '->includes(…)'."],
  ["length len", "Write '->size()'."],
  ["random roll", "Luck is an action of its own: 'chance roll { require pips = 0  choose n in 1..6  pips := n }'."],
  ["oclIsUndefined", "A game has no null. Compare with 'nowhere', 'nobody' or 'nothing'."],
  ["abs", "Write '(a - b).abs()'."],
  ["min max", "Write 'a.min(b)' and 'a.max(b)', or '->min()' and '->max()' for a collection."],
];

export function hintForWord(word: string): string | undefined {
  return ADVICE.find(([words]) => words.split(" ").includes(word))?.[1];
}
