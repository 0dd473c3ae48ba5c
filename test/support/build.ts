import { bundle } from "../../scripts/bundle.js";

/** The tests of the command line run the built program. */
export async function setup() {
  await bundle(process.env.MDD_DIST ?? "dist");
}
