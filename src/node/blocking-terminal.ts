// Input and output for a program that does not return to the event loop.
import { readSync, writeSync } from "node:fs";
import { outputError } from "./file-error.js";

const PAUSE_MILLISECONDS = 5;

/** A descriptor that another process has made non-blocking is not ready at times. */
export function whenReady(attempt: () => number): number {
  for (;;) {
    try {
      return attempt();
    } catch (problem) {
      const { code } = problem as NodeJS.ErrnoException;
      if (code === "EOF") return 0;
      // A reader such as `head` has seen enough.
      if (code === "EPIPE") process.exit();
      if (code !== "EAGAIN") throw problem;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MILLISECONDS);
    }
  }
}

export function printNow(line: string): void {
  const bytes = Buffer.from(`${line}\n`);
  try {
    for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(1, bytes, done));
  } catch (problem) {
    throw outputError(problem);
  }
}

/** Gives a function that waits for the next line of standard input, and gives `undefined` at its end. */
export function lineReader(): () => string | undefined {
  const buffer = Buffer.alloc(65_536);
  const decoder = new TextDecoder();
  let pending = "";
  return () => {
    while (!pending.includes("\n")) {
      const length = whenReady(() => readSync(0, buffer));
      if (length === 0 && pending === "") return undefined;
      pending += length === 0 ? "\n" : decoder.decode(buffer.subarray(0, length), { stream: true });
    }
    const line = pending.slice(0, pending.indexOf("\n"));
    pending = pending.slice(line.length + 1);
    return line.replace(/\r$/, "");
  };
}
