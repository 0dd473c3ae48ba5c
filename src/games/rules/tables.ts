// The constants and tables that the run-time support reads. They are written last, when all is numbered.
import { startsOf } from "./code/program-parts.js";
import { typeNumber } from "./expressions/texts.js";
import type { Lowering } from "./lowering.js";
import { asWord } from "./notation/slots.js";
import { placeOf } from "./outline.js";
import { fillOf } from "./puzzle/fill.js";
import { actionsOf } from "./steps/actions.js";
import { wordType } from "./steps/objections.js";
import { FIRST_CHOICE } from "./steps/offers.js";
import { VALUE_TYPES } from "./values/types.js";
import { variableNamed } from "./variables.js";

function writeDirections({ out, directions, needsAllDirections }: Lowering): void {
  const reverses: number[] = [];
  // Asking for a reverse may add a direction.
  while (needsAllDirections && reverses.length < directions.count) reverses.push(directions.reverse(reverses.length));
  out.numbers("REVERSES", reverses);
  out.numbers(
    "NEIGHBOURS",
    reverses.flatMap((_, direction) => directions.next(direction)),
  );
}

function writeWords(game: Lowering): void {
  const { out } = game;
  const fill = fillOf(game);
  const names = [...VALUE_TYPES.map((type) => (type === "Integer" ? [] : game.namesOf(type))), fill?.symbols ?? []];
  out.texts("NAMES", names.flat());
  out.texts(
    "WORDS",
    names.flat().map((name) => asWord(name) || "-"),
  );
  out.numbers("FIRST_WORDS", startsOf(names));
  out.constant("INTEGER", typeNumber("Integer"));
  out.constant("PLAYER", typeNumber("Player"));
  out.constant("FILLING", typeNumber("Filling"));
  out.numbers("FILLINGS", fill?.values ?? []);
  out.constant("FILLED", fill?.base ?? 0);
  out.constant("FILLED_PIECE", fill?.piece ?? 0);
}

function writeActions(game: Lowering): void {
  const { out } = game;
  const actions = actionsOf(game);
  const mostChoices = Math.max(0, ...actions.map(({ choices }) => choices.length));
  out.constant("FIRST_CHOICE", FIRST_CHOICE);
  out.constant("STEP", FIRST_CHOICE + mostChoices);
  out.texts(
    "ACTIONS",
    actions.map(({ name }) => asWord(name)),
  );
  out.numbers(
    "ARE_CHANCE",
    actions.map(({ isChance }) => Number(isChance)),
  );
  out.numbers("FIRST_CHOICE_TYPES", startsOf(actions.map(({ choices }) => choices)));
  out.numbers(
    "CHOICE_TYPES",
    actions.flatMap(({ choices }) => choices.map(wordType)),
  );
  out.texts("REASONS", game.reasons.all);
  out.texts("ENDINGS", game.endings.all);
  const adjudicated = game.outline.root.goals.flatMap((goal) => (goal.adjudicated ? [goal.name] : []));
  out.numbers(
    "ARE_ADJUDICATED",
    game.endings.all.map((name) => Number(adjudicated.includes(name))),
  );
  out.constant("COUNTED", game.counted.length);
}

/** A row for each variable: its first slot, its width, its form, its type, where its values start, and its holder. */
function writeVariables(game: Lowering): void {
  const variables = [...game.outline.variables.keys()].map((name) => variableNamed(game, name));
  const domains = variables.map(({ form, domain = [] }) => (form === "counts" ? domain : []));
  const starts = startsOf(domains);
  const rows = variables.flatMap(({ base, width, form, itemType, per }, index) => [
    ...[base, width, ["single", "counts", "list"].indexOf(form)],
    ...[typeNumber(itemType), starts[index] as number, Number(per !== "game")],
  ]);
  game.out.numbers("VARIABLES", rows);
  game.out.numbers("DOMAINS", domains.flat());
}

export function writeTables(game: Lowering): void {
  const { out, state, outline } = game;
  const { root } = outline;
  writeDirections(game);
  writeWords(game);
  writeActions(game);
  writeVariables(game);
  for (const [name, slot] of Object.entries(state.known)) out.constant(name, slot);
  out.constant("CELLS", out.cellCount);
  out.constant("SEATS", game.seats.length);
  out.constant("HAS_STACKS", game.hasStacks);
  out.constant("USES_HISTORY", game.usesHistory);
  out.constant("SETUP", root.setup?.trim() ?? "");
  // A puzzle's sample is for its standard size.
  out.constant("MAY_SKIP_SETUP", !!fillOf(game) && Object.keys(game.options.settings ?? {}).length > 0);
  out.constant("SETUP_PLACE", out.place(placeOf(root, "setup")));
  out.constant("GAME_PLACE", out.place(placeOf(root)));
  out.constant("STATE_SIZE", state.initial.length);
  out.numbers("INITIAL", state.initial.with(state.known.LEVEL, outline.levelNumber("main")));
  out.numbers("POSITION_SLOTS", state.slots("position"));
  out.numbers("DECISIVE_SLOTS", state.slots("position", "tally"));
}
