/** Text in memory that all threads share, so that sending it to a worker copies nothing. */
export type SharedText = SharedArrayBuffer;

export function share(text: string): SharedText {
  const shared = new SharedArrayBuffer(Buffer.byteLength(text));
  Buffer.from(shared).write(text);
  return shared;
}

export const textOf = (shared: SharedText): string => Buffer.from(shared).toString();
