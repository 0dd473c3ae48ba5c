// One build of `watch`.
import { resolve } from "node:path";
import { parentPort } from "node:worker_threads";
import { type Diagnostic, error, MddError } from "../diagnostics/index.js";
import { build } from "./build.js";
import type { BuildOutcome } from "./watch.js";
import { StampingHost } from "./watched-files.js";

const host = new StampingHost();
// Even a build that a helper cuts short has said what it read.
process.on("exit", () => parentPort?.postMessage({ stamps: host.stamps }));
const diagnostics: Diagnostic[] = [];
let report: BuildOutcome["report"];
try {
  report = await build({ host, onNote: (note) => diagnostics.push(note) });
  host.accept([...report.written, ...report.removed].map((path) => resolve(path)));
} catch (problem) {
  const faults = problem instanceof MddError ? problem.diagnostics : [error("internal", String(problem))];
  for (const fault of faults) {
    diagnostics.push(fault);
    // A file that stood in the way was not read through the host.
    if (fault.at) host.stat(host.toUri(fault.at.file));
  }
}
parentPort?.postMessage({ outcome: { report, diagnostics }, stamps: host.stamps });
