import { setFlagsFromString } from "node:v8";
import { onProgress, type Progress } from "../diagnostics/index.js";
import { checkHeap } from "../node/heap.js";
import { showProgress } from "./terminal.js";

/** Quicker work shows nothing, and a line that changes more often cannot be read. */
const PAUSE_MILLISECONDS = 200;

function describe({ activity, fraction, amount }: Progress): string {
  return `${activity}… ${fraction === undefined ? (amount ?? "") : `${Math.floor(100 * fraction)}%`}`;
}

/**
 * With less inlining, V8 compiles for a tenth less CPU time, and the code is as quick. Setting a flag spoils the code
 * caches, so short work is left alone. A later V8 would complain of a flag that it has dropped.
 */
function tuneCompiler(): void {
  if (Number.parseInt(process.versions.v8, 10) <= 13) setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
}

/** Shows the progress of long work on a terminal, and stops it before the memory runs out. */
export function watchLongWork(): void {
  let shownAt = Date.now();
  let isTuned = false;
  onProgress((progress) => {
    if (!isTuned) tuneCompiler();
    isTuned = true;
    checkHeap(progress.activity);
    if (Date.now() - shownAt < PAUSE_MILLISECONDS) return;
    shownAt = Date.now();
    showProgress(describe(progress));
  });
}
