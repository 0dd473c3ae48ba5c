import { count, percent } from "../../diagnostics/index.js";
import type { Analysis, Probability } from "../../games/analysis/result.js";
import { type Child, html, svg } from "../dom.js";

const SOLUTIONS = { none: "no solution", one: "exactly one solution", several: "more than one solution" };

function chanceRow(label: string, { value, low, high }: Probability): HTMLElement {
  const bar = svg("svg", { "aria-hidden": "true" }, svg("rect", { width: percent(value), height: "100%" }));
  const interval = low < high && `${percent(low)} to ${percent(high)}`;
  const cells = [bar, percent(value), html("span", { class: "muted" }, interval)];
  return html(
    "tr",
    {},
    html("th", {}, label),
    cells.map((cell) => html("td", {}, cell)),
  );
}

function verdictOf({ winnable, solutions }: Analysis): string {
  if (solutions) return `The puzzle has ${SOLUTIONS[solutions]}.`;
  if (winnable === null) return "Nobody won a random game, which does not show that nobody can.";
  return winnable ? "The game can be won." : "Nobody can win.";
}

export function analysisReport(analysis: Analysis): Child {
  const { players, exact, games, chances, length, branching, neverFired, positions, endless } = analysis;
  const basis = exact
    ? `Exact: all ${count(Number(games), "possible game")} were counted.`
    : `An estimate from ${count(Number(games), "random game")}, with 95% confidence intervals.`;
  const unseen = positions === null ? "Never fired in these games" : "Never fires";
  const facts = [
    `A game takes ${length.mean.toFixed(1)} moves on average, from ${length.shortest} to ${length.longest}.`,
    `A player has ${branching.mean.toFixed(1)} moves to choose from on average, and at most ${branching.most}.`,
    endless && "Play can go on for ever.",
    neverFired.length > 0 && `${unseen}: ${neverFired.map(({ kind, name }) => `${kind} ${name}`).join(", ")}.`,
  ];
  return [
    html("p", {}, html("b", {}, verdictOf(analysis))),
    html("p", { class: "muted" }, `${basis} These are the chances when everyone moves at random.`),
    html(
      "table",
      {},
      chances.wins.map((chance, seat) => chanceRow(`${players[seat]} wins`, chance)),
      players.length === 1 && chanceRow(`${players[0]} loses`, chances.losses),
      chanceRow("Draws", chances.draws),
      chances.unfinished.value > 0 && chanceRow("Unfinished", chances.unfinished),
    ),
    facts.map((fact) => fact && html("p", {}, fact)),
  ];
}
