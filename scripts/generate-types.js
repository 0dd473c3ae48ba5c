// usage: node scripts/generate-types.js [BUILD-FOLDER], after a change to BoardGame.emf or GameDSL.emf
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundle, root } from "./bundle.js";
import { generateTypes, TYPES_FOLDER } from "./types.js";

const [build = "dist"] = process.argv.slice(2);
await bundle(build);
const mdd = await import(pathToFileURL(join(root, build, "index.js")).href);
await mdd.writeFiles(await generateTypes(mdd), join(root, TYPES_FOLDER), { force: true });
