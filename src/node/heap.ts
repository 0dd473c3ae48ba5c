import { getHeapStatistics } from "node:v8";
import { inputError } from "../diagnostics/index.js";

/** Of the limit, this much is kept for young objects and cannot hold a model. */
const YOUNG_BYTES = 48 * 2 ** 20;
/** Past this share, V8 spends its time collecting, and the next table that doubles ends the process. */
const FULL = 0.85;

/** When its heap is full, Node aborts with a dump. This stops a little earlier, and says what to do. */
export function checkHeap(activity: string): void {
  const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
  if (used - YOUNG_BYTES / 3 < FULL * (limit - YOUNG_BYTES)) return;
  const megabytes = Math.round((limit - YOUNG_BYTES) / 2 ** 20);
  throw inputError(
    "out-of-memory",
    `${activity} needs more than the ${megabytes} MB of memory that Node allows itself.`,
    undefined,
    `Raise the limit, as in NODE_OPTIONS=--max-old-space-size=${2 * megabytes}. A million objects take about 300 MB.`,
  );
}
