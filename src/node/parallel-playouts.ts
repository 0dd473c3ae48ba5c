// Shares the random games of an analysis between this thread and a worker for each further core.
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { type Position, reportProgress } from "../diagnostics/index.js";
import type { Study } from "../games/analysis/analyze.js";
import { type Batch, batchCount, type Plan, playBatch } from "../games/analysis/playouts.js";
import type { CompiledGame } from "../games/compiled-game.js";
import { javascriptOf } from "../games/program/typescript.js";

export interface Assignment {
  readonly javascript: string;
  readonly places: readonly Position[];
  readonly position?: string;
  readonly plan: Plan;
}

/** There is no batch if the rules had a fault. */
export interface Answer {
  readonly index: number;
  readonly batch?: Batch;
}

/** Work that is done by then is not worth starting threads for. */
const MILLISECONDS_ALONE = 100;
/** A worker has more to go on with while this thread is busy with a batch of its own. */
const BATCHES_IN_HAND = 3;

export async function playInParallel(
  { sample, engine }: Study,
  { program }: CompiledGame,
  position: string | undefined,
  threads = availableParallelism(),
): Promise<void> {
  if (!sample) return;
  const { plan } = sample;
  const start = performance.now();
  const workers: Worker[] = [];
  /** The batches that workers have been given, and have not played. */
  const owed = new Set<number>();
  let next = 0;
  const handOut = (worker: Worker): void => {
    if (next >= batchCount(plan)) return;
    owed.add(next);
    worker.postMessage(next++);
  };
  const hire = (): Worker => {
    const workerData: Assignment = { javascript: javascriptOf(program), places: program.places, position, plan };
    const worker = new Worker(new URL("./playouts.worker.js", import.meta.url), { workerData });
    // What a worker fails to play stays owed, and is played here in the end.
    worker.on("error", () => {});
    worker.on("message", ({ index, batch }: Answer) => {
      if (!batch) return;
      if (owed.delete(index)) sample.add(index, batch);
      handOut(worker);
    });
    for (let given = 0; given < BATCHES_IN_HAND; given++) handOut(worker);
    return worker;
  };
  try {
    while (!sample.isDone) {
      while (workers.length < threads - 1 && performance.now() - start > MILLISECONDS_ALONE) workers.push(hire());
      const [oldest = next] = owed;
      const isOverdue = next >= batchCount(plan) || next - oldest > 8 * BATCHES_IN_HAND * threads;
      const index = isOverdue ? oldest : next++;
      owed.delete(index);
      sample.add(index, playBatch(engine, plan, index));
      reportProgress({ activity: "Playing random games", fraction: sample.progress });
      await setImmediate();
    }
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}
