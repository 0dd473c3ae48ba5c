import type { Diagnostic } from "../diagnostics/index.js";
import { DEFAULTS } from "./limits.js";

/** Where the game server listens, and what it keeps. */
export interface ServeOptions {
  /** By default `127.0.0.1`. `0.0.0.0` lets other machines in. */
  readonly host?: string | undefined;
  /** By default 8080. 0 takes any free port. */
  readonly port?: number | undefined;
  /** The folder for matches and saved games, by default `mdd-data`. */
  readonly data?: string | undefined;
  /** Hears of what goes wrong while the server runs. */
  readonly onNote?: ((note: Diagnostic) => void) | undefined;
}

/** A game server that is listening. */
export interface GameServer {
  /** Such as `http://127.0.0.1:8080`. */
  readonly address: string;
  /** The rule editor is at `ADDRESS/editor#token=TOKEN`. */
  readonly editorToken: string;
  /** Ends all connections, and frees the port and the folder. Every move that was acknowledged is on disk. */
  close(): Promise<void>;
}

/** Serves the games of the working folder, and the bundled ones, as `mdd serve` does. */
export async function serve(options: ServeOptions = {}): Promise<GameServer> {
  const { host = DEFAULTS.host, port = DEFAULTS.port, data = DEFAULTS.data, onNote } = options;
  const report = (notes: readonly Diagnostic[]): void => {
    for (const note of notes) onNote?.(note);
  };
  const { address, editorToken, close } = await (await import("./server.js")).startServer({ host, port, data, report });
  return { address, editorToken, close };
}
