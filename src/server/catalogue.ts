// The games that can be played: those saved in the editor, the project's, and the bundled ones.
import { statSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";
import { didYouMean, quote } from "../diagnostics/index.js";
import { extensionOf, fileNameOf, stemOf } from "../formats/index.js";
import type { SavedRules } from "../games/match/index.js";
import type { Workspace } from "../node/index.js";
import type { GameEntry } from "../web/shared/protocol.js";
import { DurableFolder } from "./durable-folder.js";
import type { ReadyGame } from "./jobs/compiler.js";
import { LIMITS, MILLISECONDS } from "./limits.js";
import { Recent } from "./recent.js";
import { Refusal } from "./refusal.js";
import { hashOf } from "./tokens.js";
import type { WorkerPool } from "./worker-pool.js";

/** Of the files with one name, the first of these is the game. */
const TEXT_EXTENSIONS = [".game", ".bgd"];
const MODEL_EXTENSIONS = [".xml", ".xmi", ".json"];
const EXTENSIONS = [...TEXT_EXTENSIONS, ...MODEL_EXTENSIONS];
const GAME_ROOT = /urn:mdd:boardgame/;
const HEAD_LENGTH = 4096;
/** The only names that become files. Windows keeps some for its devices. */
const SAVED_NAME = /^(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][\w-]{0,39}$/i;

export interface GameFile extends GameEntry {
  readonly path: string;
}

export class Catalogue {
  readonly #saved: DurableFolder;
  readonly #rules = new Recent<Promise<SavedRules>>(100);
  readonly #ready = new Recent<Promise<ReadyGame>>(100);

  constructor(
    readonly workspace: Workspace,
    readonly savedFolder: string,
    readonly compilers: WorkerPool,
  ) {
    this.#saved = new DurableFolder(savedFolder);
  }

  /** Read afresh, so that a new file is seen at once. An earlier game hides a later one of its name. */
  list(): GameFile[] {
    const { host, locator, project } = this.workspace;
    const [own = "", ...bundled] = locator.library("models");
    const inFolders = (...folders: string[]): string[] => folders.flatMap((folder) => locator.filesIn(folder));
    const named = project.model === undefined ? [] : [host.toUri(project.model)];
    const projectFiles = [...inFolders(host.folder, own), ...named].filter((uri) => !locator.isBundled(uri));
    const games = [
      ...this.#gamesAmong(inFolders(`${host.toUri(this.savedFolder)}/`), "saved"),
      ...this.#gamesAmong(projectFiles, "project"),
      ...this.#gamesAmong(inFolders(own, ...bundled), "bundled"),
    ];
    return games.filter(({ name }, index) => games.findIndex((game) => game.name === name) === index);
  }

  find(name: string, games = this.list()): GameFile {
    const found = games.find((game) => game.name === name);
    if (found) return found;
    const names = games.map((game) => game.name);
    const hint = didYouMean(name, names) ?? "GET /api/games lists them.";
    throw new Refusal(404, "unknown-game", `There is no game ${quote(name)}. ${hint}`);
  }

  rulesOf(name: string): Promise<SavedRules> {
    const games = this.list();
    const { path } = this.find(name, games);
    // A change to any game may be one that this game inherits.
    const stamp = games.map((game) => statSync(game.path, { throwIfNoEntry: false })?.ctimeMs);
    const limit = { group: name, milliseconds: MILLISECONDS.compile };
    return this.#rules.load(`${path} ${stamp}`, () => this.compilers.run("readRules", path, limit));
  }

  compile(rules: SavedRules, settings: Readonly<Record<string, string>>): Promise<ReadyGame> {
    const limit = { group: rules.file, milliseconds: MILLISECONDS.compile };
    const input = { rules, settings };
    return this.#ready.load(hashOf(JSON.stringify(input)), () => this.compilers.run("compile", input, limit));
  }

  /** Where a game of this name would be saved. */
  savedPathOf(name: string): string {
    if (SAVED_NAME.test(name)) return join(this.savedFolder, `${name}.game`);
    const rule = "A game's name is up to 40 letters, digits, '-' and '_', and starts with a letter or a digit.";
    throw new Refusal(400, "bad-name", `A game cannot be called ${quote(name)}. ${rule}`);
  }

  async save(name: string, source: string): Promise<void> {
    const others = this.list().filter((game) => game.origin === "saved" && game.name !== name);
    if (others.length >= LIMITS.savedGames)
      throw new Refusal(503, "too-many-games", `This server keeps at most ${LIMITS.savedGames} saved games.`);
    await mkdir(this.savedFolder, { recursive: true });
    await this.#saved.write(basename(this.savedPathOf(name)), source);
  }

  #gamesAmong(uris: readonly string[], origin: GameEntry["origin"]): GameFile[] {
    const rank = (uri: string): number => EXTENSIONS.indexOf(extensionOf(uri));
    const texts = uris.filter((uri) => TEXT_EXTENSIONS.includes(extensionOf(uri)));
    const models = uris.filter(
      (uri) =>
        MODEL_EXTENSIONS.includes(extensionOf(uri)) &&
        !texts.some((text) => stemOf(text) === stemOf(uri)) &&
        GAME_ROOT.test(this.workspace.locator.peek(uri, HEAD_LENGTH)),
    );
    const files = [...new Set([...texts, ...models])];
    return files.map((uri) => {
      const isOutranked = files.some((other) => stemOf(other) === stemOf(uri) && rank(other) < rank(uri));
      return { name: isOutranked ? fileNameOf(uri) : stemOf(uri), origin, path: fileURLToPath(uri) };
    });
  }
}
