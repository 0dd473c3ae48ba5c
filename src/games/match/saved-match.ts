// A match as plain data, to and from a model of metamodel/Match.emf.
import metamodelText from "../../../metamodel/Match.emf?raw";
import { inputError, throwIfErrors } from "../../diagnostics/index.js";
import { create, type EClass, type EObject, positionOf } from "../../ecore/index.js";
import { checkConformance } from "../../validate/index.js";
import { sharedMetamodel, Workspace } from "../../workspace/index.js";

const VERSION = 1;

/** A game's whole text, which needs no other file. */
export interface SavedRules {
  /** A bare file name, whose extension tells the language. */
  readonly file: string;
  readonly text: string;
}

export interface SavedSeat {
  readonly name: string;
  readonly isRobot: boolean;
  readonly tokenHash?: string;
}

export interface SavedMatch {
  readonly game: string;
  readonly rules: SavedRules;
  readonly settings: Readonly<Record<string, string>>;
  readonly started?: string;
  readonly position?: string;
  readonly seed: string;
  readonly seats: readonly SavedSeat[];
  readonly moves: readonly string[];
  readonly ending?: string;
  readonly winner?: string;
  readonly loser?: string;
}

interface MatchModel extends EObject {
  version: number;
  game: string;
  started: string | null;
  position: string | null;
  seed: string;
  ending: string | null;
  winner: string | null;
  loser: string | null;
  settings: { name: string; value: string | null }[];
  seats: { name: string; robot: boolean; tokenHash: string | null }[];
  moves: string[];
  rules: { file: string; lines: string[] };
}

const matchPackage = sharedMetamodel("Match.emf", metamodelText);
const classNamed = (name: string) => matchPackage().getEClassifier(name) as EClass<EObject>;
const make = (name: string, values: Record<string, unknown>): EObject => create(classNamed(name), values);

function matchWorkspace(): Workspace {
  const workspace = new Workspace();
  workspace.register(matchPackage());
  return workspace;
}

/** The text of a match's file: XMI, or JSON if `name` ends in `.json`. */
export function writeMatch({ rules, settings, seats, ...plain }: SavedMatch, name = "match.xmi"): string {
  const root = make("Match", {
    version: VERSION,
    ...plain,
    settings: Object.entries(settings).map(([key, value]) => make("Setting", { name: key, value })),
    seats: seats.map(({ isRobot, ...seat }) => make("Seat", { ...seat, robot: isRobot })),
    rules: make("Rules", { file: rules.file, lines: rules.text.split(/\r\n?|\n/) }),
  });
  return matchWorkspace()
    .create(name.endsWith(".json") ? "match.json" : "match.xmi", [root])
    .toText();
}

/** Reads the text of a match's file, which messages call `name`. Its moves are not tried. */
export function readMatch(text: string, name: string): SavedMatch {
  const options = { name, root: classNamed("Match") as EClass<MatchModel> };
  // A later format may hold more than this one knows, and its version is the better reason to give.
  const model = matchWorkspace().parse(text, { ...options, lenient: true });
  const { root } = model;
  if (root.version > VERSION) {
    const message = `This match is in version ${root.version} of the format, and this mdd reads version ${VERSION}.`;
    throw inputError("newer-format", message, positionOf(root), "Update mdd.");
  }
  if (model.isPartial) matchWorkspace().parse(text, options);
  throwIfErrors(checkConformance(model));
  return {
    game: root.game,
    rules: { file: root.rules.file, text: root.rules.lines.join("\n") },
    settings: Object.fromEntries(root.settings.map((setting) => [setting.name, setting.value ?? ""])),
    started: root.started ?? undefined,
    position: root.position ?? undefined,
    seed: root.seed,
    seats: root.seats.map((seat) => ({ name: seat.name, isRobot: seat.robot, tokenHash: seat.tokenHash ?? undefined })),
    moves: [...root.moves],
    ending: root.ending ?? undefined,
    winner: root.winner ?? undefined,
    loser: root.loser ?? undefined,
  };
}
