import { onProgress, type Progress } from "../diagnostics/index.js";
import { checkHeap } from "../node/heap.js";
import { cleanUpOnInterrupts } from "../node/interrupts.js";
import { tuneEngine } from "./engine-flags.js";
import { showProgress } from "./terminal.js";

/** Quicker work shows nothing, and a line that changes more often cannot be read. */
const PAUSE_MILLISECONDS = 200;

function describe({ activity, fraction, amount }: Progress): string {
  return `${activity}… ${fraction === undefined ? (amount ?? "") : `${Math.floor(100 * fraction)}%`}`;
}

/** Shows the progress of long work on a terminal, stops it before the memory runs out, and cleans up after Ctrl-C. */
export function watchLongWork(): void {
  cleanUpOnInterrupts();
  let shownAt = Date.now();
  onProgress((progress) => {
    tuneEngine();
    checkHeap(progress.activity);
    if (Date.now() - shownAt < PAUSE_MILLISECONDS) return;
    shownAt = Date.now();
    showProgress(describe(progress));
  });
}
