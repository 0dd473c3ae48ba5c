export interface Progress {
  /** Such as `Reading chess.xml`. */
  readonly activity: string;
  /** From 0 to 1, where the amount of work is known. */
  readonly fraction?: number;
  /** What is done so far otherwise, such as `12 MB`. */
  readonly amount?: string;
}

let listener: ((progress: Progress) => void) | undefined;

/** The work is synchronous, so there is one listener for the whole program. It may throw to stop the work. */
export function onProgress(hear: typeof listener): void {
  listener = hear;
}

/** Long work calls this every few milliseconds. */
export function reportProgress(progress: Progress): void {
  listener?.(progress);
}
