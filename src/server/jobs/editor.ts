// The jobs of the rule editor.
import { type Diagnostic, diagnosticsOf, isError, MddError, SourceText } from "../../diagnostics/index.js";
import type { Resource } from "../../ecore/index.js";
import { analysisJson, analyzeEngine } from "../../games/analysis/analyze.js";
import { compileGame, startEngine } from "../../games/compile.js";
import { BoardGame } from "../../games/generated/board-game.js";
import { loadRules, rulesOf, type SavedRules } from "../../games/match/index.js";
import { GAP } from "../../games/rules/expressions/scope.js";
import { parseGame } from "../../games/text/reader/index.js";
import { printGame } from "../../games/text/writer/index.js";
import { Workspace } from "../../node/index.js";
import { validate } from "../../validate/index.js";
import type { CheckedDraft, Part } from "../../web/shared/draft.js";
import { portable } from "../../web/shared/portable.js";
import type { GamePreview } from "../../web/shared/protocol.js";
import { problemOf } from "../refusal.js";
import { previewOf } from "./compiler.js";
import { fieldAt, GameBuilder, partOf } from "./parts.js";

type Draft = Resource<BoardGame.GameEngine>;

/** No game can extend a file of this name. */
const DRAFT_FILE = "(draft).game";
const ANALYSIS_SECONDS = 5;

interface Review {
  readonly problems: readonly Diagnostic[];
  readonly isValid: boolean;
  readonly preview?: GamePreview;
}

function parse(source: string, workspace = new Workspace()): Draft {
  return workspace.parse(source, { name: DRAFT_FILE, root: BoardGame.GameEngine });
}

async function review(draft: Draft): Promise<Review> {
  const problems = [...draft.diagnostics, ...validate(draft)];
  if (problems.some(isError)) return { problems, isValid: false };
  try {
    return { problems, isValid: true, preview: previewOf(portable(await compileGame(draft, { explains: false }))) };
  } catch (problem) {
    const faults = diagnosticsOf(problem);
    return { problems: [...problems, ...faults], isValid: faults.every(({ code }) => code === GAP) };
  }
}

/** The same faults as the text has, placed in the forms. `otherwise` stands in if the model shows none. */
async function formProblemsOf(model: Part, otherwise: readonly Diagnostic[]) {
  const built = new GameBuilder(model);
  const { problems } =
    built.problems.length > 0 ? built : await review(new Workspace().create(DRAFT_FILE, [built.game]));
  return (problems.length > 0 ? problems : otherwise).map((problem) => ({
    ...problemOf(problem),
    field: fieldAt(problem.at),
  }));
}

async function checkSource(source: string, given?: Part): Promise<CheckedDraft> {
  let model = given;
  let found: Review;
  try {
    const draft = parse(source);
    model ??= partOf(parseGame(new SourceText(DRAFT_FILE, source)));
    found = await review(draft);
  } catch (problem) {
    found = { problems: diagnosticsOf(problem), isValid: false };
  }
  const { problems, isValid, preview } = found;
  const inText = ({ at, ...rest }: Diagnostic) => problemOf(at?.file === DRAFT_FILE ? { ...rest, at } : rest);
  const formProblems = model && problems.length > 0 ? await formProblemsOf(model, problems) : [];
  return { source, model, textProblems: problems.map(inText), formProblems, isValid, preview };
}

export async function checkDraft(
  input: { source: string } | { model: Record<string, unknown> },
): Promise<CheckedDraft> {
  if ("source" in input) return checkSource(input.source);
  const model = input.model as Part;
  const { game, problems, remarks } = new GameBuilder(model);
  const written = problems.length > 0 ? problems : printGame(game, remarks);
  if (typeof written === "string") return checkSource(written, model);
  return { model, textProblems: [], formProblems: await formProblemsOf(model, written), isValid: false };
}

/** A game's `.game` text, whatever format it is kept in. */
export function openDraft(rules: SavedRules): { source: string } {
  if (rules.file.endsWith(".game")) return { source: rules.text };
  const workspace = new Workspace();
  return { source: workspace.create(DRAFT_FILE, [loadRules(workspace, rules).root]).toText() };
}

/** Throws what is wrong with the text. */
export async function draftRules(source: string): Promise<SavedRules> {
  const workspace = new Workspace();
  const draft = parse(source, workspace);
  const { isValid, problems } = await review(draft);
  if (!isValid) throw new MddError(problems);
  return { ...rulesOf(workspace, draft), file: "draft.game" };
}

/** Gives the JSON of an `Analysis`. */
export async function analyzeDraft(source: string): Promise<string> {
  const game = await compileGame(parse(source), { counts: true, explains: false });
  return analysisJson(analyzeEngine(startEngine(game), game.info, { seconds: ANALYSIS_SECONDS }));
}
