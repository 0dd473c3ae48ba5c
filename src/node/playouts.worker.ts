// Plays the batches of random games whose numbers it is sent.
import { parentPort, workerData } from "node:worker_threads";
import { MddError } from "../diagnostics/index.js";
import { playBatch } from "../games/analysis/playouts.js";
import type { Engine } from "../games/engine.js";
import { instantiate } from "../games/program/run.js";
import type { Answer, Assignment } from "./parallel-playouts.js";

const { javascript, places, position, plan } = workerData as Assignment;
const engine = instantiate<Engine>(javascript, places);
if (position === undefined) engine.reset();
else engine.load(position);

const reply = (answer: Answer): void => parentPort?.postMessage(answer);

parentPort?.on("message", (index: number) => {
  try {
    reply({ index, batch: playBatch(engine, plan, index) });
  } catch (problem) {
    if (!(problem instanceof MddError)) throw problem;
    reply({ index });
  }
});
