// An analysis as text: one game in full, or a row for each of several.
import { count, formatNumber, percent, tabulated } from "../../diagnostics/index.js";
import type { GameComparison } from "./comparison.js";
import { LONGEST_GAME } from "./playouts.js";
import type { Analysis, GameCount, Probability } from "./result.js";

const BAR = 20;
/** One for each seat in turn; a draw is lighter than all. */
const SHADES = ["█", "▒", "▓"];

const answer = (fact: boolean | null): string => (fact === null ? "not known" : fact ? "yes" : "no");

function bar(share: number): string {
  const eighths = Math.round(8 * BAR * share);
  return "█".repeat(eighths >> 3) + (["", ..."▏▎▍▌▋▊▉"][eighths & 7] as string);
}

function basis({ exact, games, positions }: Analysis): string {
  if (exact) return `Exact: all ${count(games, "game")}, through ${count(positions ?? 0, "position")}.`;
  const reason = positions === null ? "" : ` Play can go round in circles among the ${count(positions, "position")}.`;
  return `An estimate from ${count(Number(games), "random game")}, with 95% confidence intervals.${reason}`;
}

function neverFired({ neverFired: rules, positions }: Analysis): string {
  if (rules.length === 0) return "none";
  return `${rules.map(({ kind, name }) => `${kind} ${name}`).join(", ")}${positions === null ? " (in these games)" : ""}`;
}

function endless({ endless, unfinished }: Analysis): string {
  const brokenOff = `${count(unfinished, "game was", "games were")} broken off after ${count(LONGEST_GAME, "move")}`;
  if (endless === null) return unfinished > 0 ? `perhaps: ${brokenOff}` : "none seen";
  return endless ? "possible" : "impossible";
}

export function describeAnalysis(name: string, analysis: Analysis): string {
  const { exact, players, wins, draws, losses, unfinished, chances, length, branching, winnable, solutions } = analysis;
  const settings = Object.entries(analysis.settings).map(([parameter, value]) => `${parameter}=${value}`);
  const row = (label: string, games: GameCount, { value, low, high }: Probability): string[] => [
    label,
    formatNumber(games),
    percent(value),
    bar(value).padEnd(exact ? 0 : BAR),
    ...(exact ? [] : [`${percent(low)} to ${percent(high)}`]),
  ];
  const results = [
    ["", "games", "in random play"],
    ...players.map((player, seat) => row(`${player} wins`, wins[seat] ?? 0, chances.wins[seat] as Probability)),
    ...(players.length === 1 ? [row(`${players[0]} loses`, losses, chances.losses)] : []),
    row("Draw", draws, chances.draws),
    ...(unfinished > 0 ? [row("Unfinished", unfinished, chances.unfinished)] : []),
  ];
  const mean = `${length.mean.toFixed(1)}${exact ? "" : ` ± ${length.margin.toFixed(1)}`}`;
  const facts = [
    ["Winnable", winnable === null ? "not known: nobody won a random game, which proves nothing" : answer(winnable)],
    ...(solutions ? [["Solutions", solutions]] : []),
    ["Length", `${mean} moves on average, from ${length.shortest} to ${length.longest}`],
    ["Branching", `${branching.mean.toFixed(1)} moves to choose from on average, at most ${branching.most}`],
    ["Endless play", endless(analysis)],
    ["Never fired", neverFired(analysis)],
  ];
  const heading = settings.length > 0 ? `${name}, with ${settings.join(" ")}` : name;
  return [
    heading,
    basis(analysis),
    "",
    ...tabulated(results, (column) => column === 0 || column > 2),
    "",
    ...tabulated(facts, () => true),
  ].join("\n");
}

function sharesBar({ chances }: Analysis): string {
  let [text, total] = ["", 0];
  for (const [seat, { value }] of chances.wins.entries()) {
    total += value;
    text = text.padEnd(Math.round(BAR * total), SHADES[seat % SHADES.length]);
  }
  return text.padEnd(BAR, "·");
}

/** `varied` are the parameters that tell the rows apart. */
export function describeVariants(name: string, varied: readonly string[], analyses: readonly Analysis[]): string {
  const seats = Math.max(...analyses.map(({ players }) => players.length));
  const hasLosses = analyses.some(({ losses }) => losses > 0);
  const winners = Array.from({ length: seats }, (_, seat) => `seat ${seat + 1}`);
  const head = [...varied, "winnable", "games", ...winners, ...(hasLosses ? ["lost"] : [])];
  const rows = analyses.map((analysis) => {
    const { exact, chances, length, branching } = analysis;
    const margin = Math.max(
      ...[...chances.wins, chances.draws, chances.losses].map(({ value, low, high }) =>
        Math.max(value - low, high - value),
      ),
    );
    return [
      ...varied.map((parameter) => String(analysis.settings[parameter])),
      answer(analysis.winnable),
      formatNumber(analysis.games),
      ...Array.from({ length: seats }, (_, seat) => chances.wins[seat]).map((chance) =>
        chance ? percent(chance.value) : "",
      ),
      ...(hasLosses ? [percent(chances.losses.value)] : []),
      percent(chances.draws.value),
      length.mean.toFixed(1),
      branching.mean.toFixed(1),
      sharesBar(analysis),
      exact ? "exact" : `estimate ±${percent(margin)}`,
    ];
  });
  const everywhere = (one: string): boolean =>
    analyses.every(({ neverFired: rules }) => rules.some(({ kind, name }) => `${kind} ${name}` === one));
  const unused = analyses[0]?.neverFired.map(({ kind, name }) => `${kind} ${name}`).filter(everywhere) ?? [];
  const notes = analyses.flatMap((analysis) => {
    const label = varied.map((parameter) => `${parameter}=${analysis.settings[parameter]}`).join(" ");
    const own = analysis.neverFired.filter(({ kind, name }) => !unused.includes(`${kind} ${name}`));
    return [
      ...(own.length > 0 ? [`Never fired with ${label}: ${neverFired({ ...analysis, neverFired: own })}`] : []),
      ...(analysis.endless || analysis.unfinished > 0 ? [`Endless play with ${label}: ${endless(analysis)}`] : []),
    ];
  });
  if (unused.length > 0) notes.unshift(`Never fired in any row: ${unused.join(", ")}`);
  const lines = tabulated([[...head, "draw", "length", "branching"], ...rows], (column) => column > head.length + 2);
  return [`${name}: who wins in random play`, "", ...lines, ...(notes.length > 0 ? ["", ...notes] : [])].join("\n");
}

export function describeComparison(first: string, second: string, { distance, differences }: GameComparison): string {
  const rows = differences.map(({ kind, part, name, newName }) => [
    `${part} ${name}`.trim(),
    { change: "differs", rename: `is called ${newName}`, delete: `only in ${first}`, add: `only in ${second}` }[kind],
  ]);
  const scale = `${bar(distance).padEnd(BAR, "·")}  0 is the same game, and 1 has nothing in common`;
  const parts = rows.length > 0 ? tabulated(rows, () => true) : ["No part differs."];
  return [...parts, "", `The distance from ${first} to ${second}:`, scale, distance.toFixed(3)].join("\n");
}
