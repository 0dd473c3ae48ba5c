import { parentPort } from "node:worker_threads";
import { MddError } from "../diagnostics/index.js";
import { JOBS, type JobName, type JobReply } from "./jobs/index.js";

async function replyTo(name: JobName, input: never): Promise<JobReply> {
  try {
    return { output: await (await JOBS[name]())(input) };
  } catch (problem) {
    return problem instanceof MddError ? { diagnostics: problem.diagnostics } : { fault: problem };
  }
}

parentPort?.on("message", async ({ name, input }) => parentPort?.postMessage(await replyTo(name, input as never)));
