// Two of V8's flags each save a tenth of the CPU time on 100,000 objects. Setting any flag spoils the code caches, so
// only long work does it.
import { getHeapStatistics, setFlagsFromString } from "node:v8";

/** A later V8 would complain of a flag that it has dropped. */
const LAST_KNOWN_V8 = 13;
const SMALL_HEAP_BYTES = 64 * 2 ** 20;

let state: "untouched" | "growing" | "settled" = "untouched";

function settle(): void {
  if (state === "growing") setFlagsFromString("--heap-growing-percent=0");
  state = "settled";
}

/** To be called again and again during long work. */
export function tuneEngine(): void {
  if (state === "growing" && getHeapStatistics().used_heap_size > SMALL_HEAP_BYTES) settle();
  if (state !== "untouched" || Number.parseInt(process.versions.v8, 10) > LAST_KNOWN_V8) return;
  state = "growing";
  // Compiling takes less time, and the code is as quick.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
  // While a model is being loaded, full collections find no garbage. A command that runs on gets the usual pace back.
  setFlagsFromString("--heap-growing-percent=2500");
  setTimeout(settle).unref();
}
