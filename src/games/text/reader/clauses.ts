import { didYouMean, quote } from "../../../diagnostics/index.js";
import type { EClass } from "../../../ecore/index.js";
import { BoardGame } from "../../generated/board-game.js";
import type { Cursor } from "../cursor.js";
import { EXPRESSION, piecesTaken } from "../embedding.js";
import { CALL_CLAUSES, CLAUSE_KEYWORDS, entryOf, RESULT_FORMS, RESULT_KEYWORDS, SIMPLE_CLAUSES } from "../keywords.js";
import { type Contents, readBlock, readStatement } from "./blocks.js";
import type { Builder } from "./builder.js";

type Clause = BoardGame.Clause;

const AFTER_A_VARIABLE = [":=", "-=", ".", "->"];

function seesUpdate(cursor: Cursor, ahead: number): boolean {
  const [word, next] = [cursor.peek(ahead).image, cursor.peek(ahead + 1).image];
  if (word === "?" || word === "(") return true;
  return cursor.seesName(ahead) && (AFTER_A_VARIABLE.includes(next) || (next === "(" && !CLAUSE_KEYWORDS.has(word)));
}

export function clausesInto(builder: Builder, clauses: Clause[], place: string): Contents {
  return {
    place,
    expected: "a clause",
    keywords: [...CLAUSE_KEYWORDS],
    startsOther: (ahead) => seesUpdate(builder.cursor, ahead),
    read: () => {
      const made = readClause(builder);
      clauses.push(...made);
      return made[0];
    },
  };
}

/** Clauses in braces, or a single one. */
function readBranch(builder: Builder, clauses: Clause[], place: string): void {
  (builder.cursor.sees("{") ? readBlock : readStatement)(builder, clausesInto(builder, clauses, place));
}

/** What is left of `:=` or `-=`: a variable's name, after the player or cell that has it. */
function readVariable(builder: Builder): (update: BoardGame.Update) => void {
  const { cursor } = builder;
  const start = cursor.offset;
  const link = (object: BoardGame.Update, name: string | null, offset: number): void => {
    if (name !== null) builder.links.add({ object, featureName: "variable", target: "Variable", name, offset });
  };
  if (cursor.sees("?") || cursor.peek(2).image.endsWith("=")) {
    const holder = cursor.seesString(2) && cursor.accept("?") ? cursor.string() : null;
    if (holder !== null) cursor.expect(".");
    const [offset, name] = [cursor.offset, cursor.accept("?") ? null : cursor.name()];
    return (update) => {
      builder.set(update, "holder", holder, start);
      link(update, name, offset);
    };
  }
  const tree = cursor.readOperand();
  if (tree.kind !== "property") {
    cursor.rewindTo(start);
    const meant = didYouMean(cursor.peek().image, Object.keys(CALL_CLAUSES));
    throw cursor.mismatch("a clause", meant ?? "What an action does is said with put, move, remove, := and the like.");
  }
  const value = piecesTaken(cursor, start, tree.source.end).join(" ");
  return (update) => {
    builder.set(update, "holder", value, start, { grammar: EXPRESSION.grammar, value, tree: tree.source });
    link(update, tree.name, tree.nameStart);
  };
}

function readUpdate(builder: Builder): Clause {
  const { cursor } = builder;
  const start = cursor.offset;
  if (cursor.accept("me", ":=")) {
    const turn = builder.create(BoardGame.GiveTurn, start);
    builder.fragment(turn, "player");
    return turn;
  }
  const aim = readVariable(builder);
  const eClass = cursor.accept("-=") ? BoardGame.TakeOut : BoardGame.Assign;
  if (eClass === BoardGame.Assign)
    cursor.expect(":=", cursor.sees("+") ? "Write 'x := x + …'." : "':=' changes a variable, and '=' compares.");
  const update = builder.create(eClass, start);
  aim(update);
  builder.fragment(update, "value");
  return update;
}

function readCall(builder: Builder, clause: Clause, keyword: string, features: readonly string[]): void {
  const { cursor } = builder;
  const required = features.filter((feature) => feature !== "owner");
  const hint = `It is written ${keyword}(${required.join(", ")}).`;
  for (const [index, feature] of features.entries()) {
    if (index >= required.length && !cursor.sees(",")) break;
    cursor.expect(index === 0 ? "(" : ",", hint);
    builder.fragment(clause, feature);
  }
  cursor.expect(")", cursor.sees(",") ? hint : undefined);
}

function readLet(builder: Builder, start = builder.cursor.offset): BoardGame.Let {
  const clause = builder.create(BoardGame.Let, start);
  builder.name(clause);
  builder.cursor.expect("=", "It is written 'name = value'.");
  builder.fragment(clause, "value");
  return clause;
}

function readChoices(builder: Builder, start: number): Clause[] {
  const choices = builder.cursor.list(() => {
    const choice = builder.create(BoardGame.Choose, start);
    builder.name(choice);
    return choice;
  });
  builder.cursor.expect("in", "It is written 'choose name in values'.");
  builder.fragment(choices, "among");
  return choices;
}

const CLAUSES: Readonly<Record<string, (builder: Builder, start: number) => Clause | Clause[]>> = {
  choose: readChoices,
  let: readLet,
  merge: (builder, start) => builder.create(BoardGame.Merge, start),
  draw: (builder, start) => builder.create(BoardGame.Draw, start),
  if(builder, start) {
    const clause = builder.create(BoardGame.If, start);
    builder.fragment(clause, "test");
    builder.cursor.accept("then");
    readBranch(builder, clause.clauses, "an 'if'");
    if (builder.cursor.accept("else")) readBranch(builder, clause.otherwise, "an 'else'");
    return clause;
  },
  for(builder, start) {
    const clause = builder.create(BoardGame.For, start);
    builder.name(clause);
    builder.cursor.expect("in", "It is written 'for name in values { … }'.");
    builder.fragment(clause, "among");
    readBranch(builder, clause.clauses, "a 'for'");
    return clause;
  },
  raise(builder, start) {
    const clause = builder.create(BoardGame.Raise, start);
    builder.links.one(clause, "event", "Event");
    if (builder.cursor.accept("(")) builder.cursor.listUpTo(")", () => builder.fragment(clause, "arguments"));
    return clause;
  },
  goto(builder, start) {
    const clause = builder.create(BoardGame.Goto, start);
    builder.links.one(clause, "level", "Level");
    return clause;
  },
  again(builder, start) {
    const clause = builder.create(BoardGame.Again, start);
    builder.links.one(clause, "action", "Action");
    if (builder.cursor.accept("("))
      clause.choices = builder.cursor.listUpTo(")", () => builder.documented(() => readLet(builder)));
    return clause;
  },
  prefer(builder, start) {
    const { cursor } = builder;
    const eClass = cursor.accept("min") ? BoardGame.PreferMin : cursor.accept("max") && BoardGame.PreferMax;
    const clause = builder.create<Clause>(eClass || BoardGame.Prefer, start);
    if (eClass) builder.fragment(clause, "value");
    else builder.links.one(clause, "action", "Action");
    return clause;
  },
  most(builder, start) {
    const clause = builder.create(BoardGame.Most, start);
    const hint = "It is written most(p | score), where p is each player.";
    builder.cursor.expect("(", hint);
    builder.name(clause);
    builder.cursor.expect("|", hint);
    builder.fragment(clause, "score");
    builder.cursor.expect(")");
    return clause;
  },
};

/** Several for `choose a, b in …`. */
function readClause(builder: Builder): Clause[] {
  const { cursor } = builder;
  if (seesUpdate(cursor, 1)) return [readUpdate(builder)];
  const [start, keyword] = [cursor.offset, cursor.peek().image];
  if (!CLAUSE_KEYWORDS.has(keyword)) throw cursor.mismatch("a clause", `${quote(keyword)} goes before a member.`);
  cursor.take();
  const [simple, call] = [entryOf(SIMPLE_CLAUSES, keyword), entryOf(CALL_CLAUSES, keyword)];
  const [className, ...features] = simple ?? call ?? [];
  if (!className) return [CLAUSES[keyword]?.(builder, start) ?? []].flat();
  const clause = builder.create(BoardGame[className] as EClass<Clause>, start);
  if (simple) builder.fragment(clause, simple[1]);
  else readCall(builder, clause, keyword, features);
  return [clause];
}

export function readResult(builder: Builder): Clause {
  const { cursor } = builder;
  if (!RESULT_KEYWORDS.includes(cursor.peek().image)) throw cursor.mismatch(RESULT_FORMS);
  if (seesUpdate(cursor, 1)) throw cursor.mismatch(cursor.take().image === "draw" ? "the next member" : "'('");
  return readClause(builder)[0] as Clause;
}
