// These flags of V8 save CPU time on large models. Setting any flag spoils the code caches,
// so only long work does it.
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
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
  setFlagsFromString("--no-turbo-loop-peeling");
  // The same code meets the objects of every metaclass, and V8 would give up on more than four.
  setFlagsFromString("--max-valid-polymorphic-map-count=10");
  // While a model is being loaded, full collections find no garbage. A command that runs on gets the usual pace back.
  setFlagsFromString("--heap-growing-percent=2500");
  setTimeout(settle).unref();
}
