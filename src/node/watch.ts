import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { type Diagnostic, error } from "../diagnostics/index.js";
import { PROJECT_FILE } from "./project.js";
import { hasChanged, type Stamps, stampOf } from "./watched-files.js";
import type { WriteReport } from "./write-files.js";

export interface BuildOutcome {
  /** Absent if the build failed. */
  readonly report?: WriteReport;
  readonly diagnostics: readonly Diagnostic[];
}

const SHORTEST_PAUSE_MS = 150;
/** Looking for changes takes at most this share of the time, however large the project is. */
const BUSIEST_SHARE = 0.05;
/** Lets an editor finish saving. */
const SETTLING_MS = 50;

/** A thread of its own loads the user's modules afresh, and whatever they do ends only that thread. */
function buildApart(): Promise<BuildOutcome & { stamps: Stamps }> {
  return new Promise((done) => {
    let outcome: BuildOutcome | undefined;
    let cause = "it was told to exit, or waits for something that never comes";
    let stamps: Stamps = new Map();
    const worker = new Worker(new URL("./build.worker.js", import.meta.url));
    worker.on("message", (message: { outcome?: BuildOutcome; stamps: Stamps }) => {
      ({ outcome = outcome, stamps } = message);
      // A helper may have left a timer running.
      if (message.outcome) setTimeout(() => worker.terminate(), SETTLING_MS).unref();
    });
    worker.on("error", (problem) => {
      cause = String(problem);
    });
    worker.on("exit", () =>
      done({ stamps, ...(outcome ?? { diagnostics: [error("build-ended", `The build ended early: ${cause}.`)] }) }),
    );
  });
}

async function untilChanged(stamps: Stamps): Promise<void> {
  for (let start = performance.now(); !hasChanged(stamps); start = performance.now())
    await sleep(Math.max(SHORTEST_PAUSE_MS, (performance.now() - start) / BUSIEST_SHARE));
  await sleep(SETTLING_MS);
}

/** Builds the project in the current folder, and again whenever something that the build looked at changes. */
export async function* watch(): AsyncGenerator<BuildOutcome> {
  let known: Stamps = new Map([[resolve(PROJECT_FILE), ""]]);
  for (;;) {
    const { stamps, ...outcome } = await buildApart();
    // A thread that ran out of memory could not say what it had read.
    known = stamps.size > 0 ? stamps : new Map(Array.from(known.keys(), (path) => [path, stampOf(path)]));
    yield outcome;
    await untilChanged(known);
  }
}
