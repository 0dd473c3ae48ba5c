// Ctrl-C ends Node at once, and a listener would not hear of it before synchronous work is over.
import { type Context, createContext, Script } from "node:vm";

let isEnabled = false;
let context: Context | undefined;

/** For the command. A program that uses the library keeps its own way with signals. */
export function cleanUpOnInterrupts(): void {
  isEnabled = true;
}

/** Runs `work`. Ctrl-C cuts it short, without its `finally` blocks, and ends the process after `cleanUp`. */
export function interruptibly(work: () => void, cleanUp: () => void): void {
  if (!isEnabled || process.listenerCount("SIGINT") > 0) {
    work();
    return;
  }
  context ??= createContext();
  context.work = work;
  try {
    new Script("work()").runInContext(context, { breakOnSigint: true, displayErrors: false });
  } catch (problem) {
    if ((problem as NodeJS.ErrnoException | undefined)?.code === "ERR_SCRIPT_EXECUTION_INTERRUPTED") {
      cleanUp();
      process.kill(process.pid, "SIGINT");
    }
    throw problem;
  } finally {
    context.work = undefined;
  }
}
