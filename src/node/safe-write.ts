import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { ByteSink, OutputFile } from "../workspace/index.js";
import { fileError } from "./file-error.js";
import { interruptibly } from "./interrupts.js";

interface PendingFile extends Omit<OutputFile, "uri"> {
  readonly path: string;
  /** What messages call it. */
  readonly name: string;
}

let temporaryFiles = 0;

function sinkInto(descriptor: number): ByteSink {
  let position = 0;
  return {
    add(bytes) {
      const start = position;
      while (position < start + bytes.length) {
        position += writeSync(descriptor, bytes, position - start, start + bytes.length - position, position);
      }
    },
    restart() {
      ftruncateSync(descriptor);
      position = 0;
    },
  };
}

function writeAll(path: string, flags: string, { content, stream }: Omit<OutputFile, "uri">, mode?: number): void {
  const descriptor = openSync(path, flags);
  try {
    if (mode !== undefined) fchmodSync(descriptor, mode);
    if (stream) stream(sinkInto(descriptor));
    else for (const chunk of content) writeFileSync(descriptor, chunk);
  } finally {
    closeSync(descriptor);
  }
}

/** Writes each file beside its place first, and moves them in only when all are whole. */
export function writeAtomically(files: readonly PendingFile[]): void {
  const staged: { temporary: string; target: string; name: string }[] = [];
  const newFolders: string[] = [];
  const devices: PendingFile[] = [];
  let current = "";
  const discard = (): void => {
    for (const path of [...staged.map(({ temporary }) => temporary), ...newFolders])
      rmSync(path, { recursive: true, force: true });
  };
  const stage = (): void => {
    for (const file of files) {
      const { path, name } = file;
      current = name;
      const old = statSync(path, { throwIfNoEntry: false });
      // A device such as /dev/null must be written to, not replaced; for a folder this fails as it should.
      if (old && !old.isFile()) {
        devices.push({ path, name, content: [...file.content] });
        continue;
      }
      if (old) accessSync(path, constants.W_OK);
      const target = old ? realpathSync(path) : path;
      const made = mkdirSync(dirname(target), { recursive: true });
      if (made) newFolders.push(made);
      const temporary = join(dirname(target), `.mdd-${process.pid}-${temporaryFiles++}.tmp`);
      staged.push({ temporary, target, name });
      writeAll(temporary, "wx", file, old?.mode);
    }
  };
  try {
    interruptibly(stage, discard);
    for (const device of devices) {
      current = device.name;
      writeAll(device.path, "w", device);
    }
    newFolders.length = 0;
    for (const { temporary, target, name } of staged) {
      current = name;
      renameSync(temporary, target);
    }
  } catch (problem) {
    discard();
    throw fileError(problem, "cannot-write", current);
  }
}

export async function writeToStream(stream: NodeJS.WritableStream, content: Iterable<Uint8Array>): Promise<void> {
  for (const chunk of content) await new Promise((done) => stream.write(chunk, done));
}
