// Searching for a pattern such as `(a+)+b` in bounded time. The matcher backtracks in the usual order, and so finds the
// same groups, but it never tries one part of the pattern twice at one place of the text.
import { checkSize, spend } from "../limits.js";
import { backtrackingTest, boundsOf, PIECE } from "./bounded-matching.js";

/** Targets of jumps count from the instruction itself, so that a repeated part can be copied as it is. */
type Instruction =
  | { readonly kind: "atom"; readonly regex: RegExp }
  | { readonly kind: "fork"; readonly first: number; readonly second: number }
  | { readonly kind: "jump"; readonly by: number }
  | { readonly kind: "mark"; readonly bound: number };

/** The text of each group, the whole match first. */
export type Match = ArrayLike<string | undefined> & {
  readonly 0: string;
  readonly index: number;
  readonly groups?: Readonly<Record<string, string | undefined>>;
};

function repeated(body: Instruction[], quantifier: string): Instruction[] {
  const [least, most] = boundsOf(quantifier);
  const isReluctant = quantifier.length > 1 && quantifier.endsWith("?");
  const fork = (skip: number): Instruction => ({
    kind: "fork",
    first: isReluctant ? skip : 1,
    second: isReluctant ? 1 : skip,
  });
  checkSize((body.length + 1) * (Number.isFinite(most) ? most : least));
  const needed = Array.from({ length: least }, () => body).flat();
  if (!Number.isFinite(most))
    return [...needed, fork(body.length + 2), ...body, { kind: "jump", by: -body.length - 1 }];
  const optional = Array.from({ length: most - least }, (_, turn) => [
    fork((most - least - turn) * (body.length + 1)),
    ...body,
  ]);
  return [...needed, ...optional.flat()];
}

function either(first: Instruction[], second: Instruction[]): Instruction[] {
  return [
    { kind: "fork", first: 1, second: first.length + 2 },
    ...first,
    { kind: "jump", by: second.length + 1 },
    ...second,
  ];
}

class Searcher {
  /** By the number of each group. */
  readonly #names: (string | undefined)[] = [];
  readonly #pieces: string[];
  readonly #flags: string;
  readonly #program: Instruction[];

  constructor({ source, flags }: RegExp) {
    this.#pieces = source.match(PIECE) ?? [];
    this.#flags = flags.replace("g", "y");
    this.#program = this.#group("(");
  }

  *matchesIn(text: string): Generator<Match> {
    const next = (place: number): number => place + ((text.codePointAt(place) ?? 0) > 0xffff ? 2 : 1);
    const tried = new Set<number>();
    for (let start = 0; start <= text.length; ) {
      const bounds = this.#matchAt(text, start, tried);
      const end = bounds?.[1] ?? start;
      if (bounds) {
        const texts = this.#names.map((_, group) =>
          bounds[2 * group] === undefined ? undefined : text.slice(bounds[2 * group], bounds[2 * group + 1]),
        );
        const groups = Object.fromEntries(this.#names.flatMap((name, group) => (name ? [[name, texts[group]]] : [])));
        // What led to this match has not failed.
        tried.clear();
        yield Object.assign(texts, { 0: text.slice(start, end), index: start, groups });
      }
      start = end > start ? end : next(start);
    }
  }

  #matchAt(text: string, start: number, tried: Set<number>): readonly number[] | undefined {
    const program = this.#program;
    const waiting: [step: number, place: number, bounds: number[]][] = [[0, start, []]];
    for (let way = waiting.pop(); way; way = waiting.pop()) {
      let [step, place, bounds] = way;
      for (;;) {
        spend(1);
        const instruction = program[step];
        if (!instruction) return bounds;
        if (instruction.kind === "atom") {
          instruction.regex.lastIndex = place;
          if (!instruction.regex.test(text)) break;
          place = instruction.regex.lastIndex;
          step++;
        } else if (instruction.kind === "fork") {
          if (tried.size === tried.add(place * program.length + step).size) break;
          waiting.push([step + instruction.second, place, bounds]);
          step += instruction.first;
        } else if (instruction.kind === "jump") step += instruction.by;
        else {
          bounds = Object.assign([...bounds], { [instruction.bound]: place });
          step++;
        }
      }
    }
    return undefined;
  }

  /** Takes pieces up to the end of the group that `opening` has started. */
  #group(opening: string): Instruction[] {
    const number = opening === "(?:" ? -1 : this.#names.push(/<(.*)>/.exec(opening)?.[1]) - 1;
    const branches: Instruction[][][] = [[]];
    for (let piece = this.#pieces.shift(); piece !== undefined && piece !== ")"; piece = this.#pieces.shift()) {
      const parts = branches.at(-1) as Instruction[][];
      if (piece === "|") branches.push([]);
      else if (/^[*+?{]/.test(piece)) parts.push(repeated(parts.pop() ?? [], piece));
      else if (piece.startsWith("(") && !/^\(\?[=!]/.test(piece)) parts.push(this.#group(piece));
      else
        parts.push([
          { kind: "atom", regex: new RegExp(piece.startsWith("(") ? this.#lookAhead(piece) : piece, this.#flags) },
        ]);
    }
    const body = branches.map((parts) => parts.flat()).reduceRight((rest, branch) => either(branch, rest));
    return number < 0 ? body : [{ kind: "mark", bound: 2 * number }, ...body, { kind: "mark", bound: 2 * number + 1 }];
  }

  /** It is left to the built-in matcher, as one atom. Its groups keep their numbers, and stay empty. */
  #lookAhead(opening: string): string {
    let source = opening;
    for (let depth = 1; depth > 0; ) {
      const piece = this.#pieces.shift() ?? ")";
      depth += piece === ")" ? -1 : piece.startsWith("(") ? 1 : 0;
      if (piece === "(" || (piece.endsWith(">") && piece.startsWith("("))) this.#names.push(undefined);
      source += piece;
    }
    return source;
  }
}

const searches = new WeakMap<RegExp, { mayBacktrack(length: number): boolean; searcher?: Searcher }>();

/** As `text.matchAll(regex)`, for a `regex` with the flags `g` and `u`. */
export function matchesIn(text: string, regex: RegExp): Iterable<Match> {
  const search = searches.get(regex) ?? { mayBacktrack: backtrackingTest(regex) };
  searches.set(regex, search);
  if (search.mayBacktrack(text.length)) return text.matchAll(regex);
  search.searcher ??= new Searcher(regex);
  return search.searcher.matchesIn(text);
}
