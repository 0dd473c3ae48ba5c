import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BoardGame } from "../../src/games/index.js";
import { Workspace } from "../../src/index.js";
import { PROJECT } from "../support/cli.js";

/** The fenced listings of one language in a page of the manual. */
export function listingsIn(page: string, language: string) {
  const text = readFileSync(join(PROJECT, "docs", page), "utf8");
  return Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, "gms")), (match) => match[1]);
}

export function gameXml(body: string, attributes = 'gameName="Test"') {
  const namespaces = 'xmlns:bg="urn:mdd:boardgame" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"';
  return `<bg:GameEngine ${namespaces} ${attributes}>\n${body}\n</bg:GameEngine>`;
}

export function parseGame(text: string, name = "game.xml") {
  return new Workspace({ folder: PROJECT }).parse(text, { name, root: BoardGame.GameEngine });
}

export function bundledGame(name: string) {
  return new Workspace({ folder: PROJECT }).load(name, { root: BoardGame.GameEngine });
}

/** A file in the paper's XML format. */
export function paperXml(engine: string, start = "") {
  return `<game xmlns="http://www.example.org/game">${start}<gameEngine>${engine}</gameEngine></game>`;
}

/** A game in which every class occurs, and every feature of every class has a value. */
export function everyFeature() {
  return parseGame(readFileSync(new URL("every-feature.xml", import.meta.url), "utf8"));
}
