import type { Format } from "../format.js";
import { readEmfatic } from "./reader.js";
import { writeEmfatic } from "./writer.js";

/** Emfatic, the text notation for Ecore. */
export const emfatic: Format = { read: readEmfatic, write: writeEmfatic };
