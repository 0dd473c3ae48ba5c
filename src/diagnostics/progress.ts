export interface Progress {
  /** Such as `Reading chess.xml`. */
  readonly activity: string;
  /** From 0 to 1, where the amount of work is known. */
  readonly fraction?: number;
  /** What is done so far otherwise, such as `12 MB`. */
  readonly amount?: string;
}

const STEPS_BETWEEN_REPORTS = 4096;

let listener: ((progress: Progress) => void) | undefined;

/** The work is synchronous, so there is one listener for the whole program. It may throw to stop the work. */
export function onProgress(hear: typeof listener): void {
  listener = hear;
}

/** Long work calls this every few milliseconds. */
export function reportProgress(progress: Progress): void {
  listener?.(progress);
}

/** Gives a function to call once for each of many short steps. `total` is their number, where it is known. */
export function stepCounter(activity: string, total?: number): () => void {
  let done = 0;
  return () => {
    if (++done % STEPS_BETWEEN_REPORTS !== 0) return;
    reportProgress({ activity, fraction: total && done / total, amount: `${done} objects` });
  };
}
