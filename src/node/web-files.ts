import { readFileSync } from "node:fs";
import { portable } from "../web/shared/portable.js";

/** One of the bundles for a browser, which the build puts beside the others. */
export function webFile(name: `${"site" | "single-game"}.${"js" | "css"}`): string {
  return readFileSync(new URL(`./web/${name}`, import.meta.url), "utf8");
}

/** What a template needs to write a page that plays one game. */
export const web = { portable, script: () => webFile("single-game.js"), style: () => webFile("single-game.css") };
