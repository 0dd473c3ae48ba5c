// The jobs of the rule editor.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { type Diagnostic, diagnosticsOf, isError, MddError, SourceText } from "../../diagnostics/index.js";
import type { Resource } from "../../ecore/index.js";
import { decodeText, extensionOf } from "../../formats/index.js";
import { analysisJson, analyzeEngine } from "../../games/analysis/analyze.js";
import { compileGame, startEngine } from "../../games/compile.js";
import { BoardGame } from "../../games/generated/board-game.js";
import { loadRules, rulesOf, type SavedRules } from "../../games/match/index.js";
import { GAP } from "../../games/rules/expressions/scope.js";
import { parseGame } from "../../games/text/reader/index.js";
import { printGame } from "../../games/text/writer/index.js";
import { Workspace } from "../../node/index.js";
import { checkConformance } from "../../validate/index.js";
import type { CheckedDraft, Part } from "../../web/shared/draft.js";
import { portable } from "../../web/shared/portable.js";
import type { GamePreview } from "../../web/shared/protocol.js";
import { problemOf } from "../refusal.js";
import { previewOf, readRules } from "./compiler.js";
import { fieldAt, GameBuilder, partOf } from "./parts.js";

type Draft = Resource<BoardGame.GameEngine>;

/** `file` is where the text is taken to stand, which decides the games that it can extend. */
interface DraftText {
  readonly source: string;
  readonly file: string;
}

const ANALYSIS_SECONDS = 5;

interface Review {
  readonly problems: readonly Diagnostic[];
  readonly isValid: boolean;
  readonly preview?: GamePreview;
}

function parse({ source, file }: DraftText, workspace = new Workspace()): Draft {
  return workspace.parse(source, { name: file, root: BoardGame.GameEngine });
}

async function review(draft: Draft): Promise<Review> {
  const problems = [...draft.diagnostics, ...checkConformance(draft)];
  if (problems.some(isError)) return { problems, isValid: false };
  try {
    return { problems, isValid: true, preview: previewOf(portable(await compileGame(draft, { explains: false }))) };
  } catch (problem) {
    const faults = diagnosticsOf(problem);
    return { problems: [...problems, ...faults], isValid: faults.every(({ code }) => code === GAP) };
  }
}

/** The same faults as the text has, placed in the forms. `otherwise` stands in if the model shows none. */
async function formProblemsOf(model: Part, file: string, otherwise: readonly Diagnostic[]) {
  const built = new GameBuilder(model);
  const { problems } = built.problems.length > 0 ? built : await review(new Workspace().create(file, [built.game]));
  return (problems.length > 0 ? problems : otherwise).map((problem) => ({
    ...problemOf(problem),
    field: fieldAt(problem.at),
  }));
}

async function checkSource({ source, file }: DraftText, given?: Part): Promise<CheckedDraft> {
  let model = given;
  let found: Review;
  try {
    const draft = parse({ source, file });
    model ??= partOf(parseGame(new SourceText(file, source)));
    found = await review(draft);
  } catch (problem) {
    found = { problems: diagnosticsOf(problem), isValid: false };
  }
  const { problems, isValid, preview } = found;
  const inText = ({ at, ...rest }: Diagnostic) => problemOf(at?.file.endsWith(basename(file)) ? { ...rest, at } : rest);
  const formProblems = model && problems.length > 0 ? await formProblemsOf(model, file, problems) : [];
  return { source, model, textProblems: problems.map(inText), formProblems, isValid, preview };
}

export async function checkDraft(
  input: DraftText | { model: Record<string, unknown>; file: string },
): Promise<CheckedDraft> {
  if ("source" in input) return checkSource(input);
  const { file } = input;
  const model = input.model as Part;
  const { game, problems, remarks } = new GameBuilder(model);
  const written = problems.length > 0 ? problems : printGame(game, remarks);
  if (typeof written === "string") return checkSource({ source: written, file }, model);
  return { model, textProblems: [], formProblems: await formProblemsOf(model, file, written), isValid: false };
}

/** A game's `.game` text, whatever format it is kept in. A text with faults opens as it is, to be mended. */
export async function openDraft(path: string): Promise<{ source: string }> {
  const rules = await readRules(path).catch((problem) => {
    if (!(problem instanceof MddError) || extensionOf(path) !== ".game") throw problem;
    return { file: path, text: decodeText(path, readFileSync(path)).text };
  });
  if (extensionOf(rules.file) === ".game") return { source: rules.text };
  const workspace = new Workspace();
  return { source: workspace.create("draft.game", [loadRules(workspace, rules).root]).toText() };
}

/** Throws what keeps the text from being saved. */
export async function verifyDraft(text: DraftText): Promise<void> {
  const { isValid, problems } = await review(parse(text));
  if (!isValid) throw new MddError(problems);
}

export function draftRules(text: DraftText): SavedRules {
  const workspace = new Workspace();
  return rulesOf(workspace, parse(text, workspace));
}

/** Gives the JSON of an `Analysis`. */
export async function analyzeDraft(text: DraftText): Promise<string> {
  const game = await compileGame(parse(text), { counts: true, explains: false });
  return analysisJson(analyzeEngine(startEngine(game), game.info, { seconds: ANALYSIS_SECONDS }));
}
