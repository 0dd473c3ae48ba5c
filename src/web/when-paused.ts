/**
 * Runs `work` once calls have paused, and never two at once. `isStale` tells it that a further call has come, whose
 * own run will follow.
 */
export function whenPaused(milliseconds: number, work: (isStale: () => boolean) => Promise<void>): () => void {
  let calls = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let running = Promise.resolve();
  return () => {
    const call = ++calls;
    const isStale = (): boolean => call !== calls;
    clearTimeout(timer);
    timer = setTimeout(() => {
      running = running.then(() => (isStale() ? undefined : work(isStale))).catch(reportError);
    }, milliseconds);
  };
}
