import { getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { inputError } from "../diagnostics/index.js";

const MEGABYTE = 2 ** 20;
/** Of the limit, this much is kept for young objects and cannot hold a model. */
const YOUNG_BYTES = 48 * MEGABYTE;
/** Past this share, V8 spends its time collecting, and the next table that doubles ends the process. */
const FULL = 0.8;
const BETWEEN_COLLECTIONS = 0.05;

let lastLiveShare = 0;

function collectGarbage(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
}

/** When its heap is full, Node aborts with a dump. This stops a little earlier, and says what to do. */
export function checkHeap(activity: string): void {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  const room = limit - YOUNG_BYTES;
  if (used / room < Math.max(FULL, lastLiveShare + BETWEEN_COLLECTIONS)) return;
  collectGarbage();
  const live = getHeapStatistics().used_heap_size / room;
  lastLiveShare = Math.min(live, FULL);
  if (live < FULL) return;
  const megabytes = Math.round(room / MEGABYTE);
  throw inputError(
    "out-of-memory",
    `${activity} needs more than the ${megabytes} MB of memory that Node allows itself.`,
    undefined,
    `Raise the limit, as in NODE_OPTIONS=--max-old-space-size=${2 * megabytes}. A million objects take about 300 MB.`,
  );
}
