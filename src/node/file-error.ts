import { MddError, usageError } from "../diagnostics/index.js";

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EISDIR: "it is a folder",
  ENOTDIR: "a part of its path is a file, not a folder",
  EEXIST: "a part of its path is a file, not a folder",
  ENOSPC: "the disk is full",
  EROFS: "the disk is read-only",
  ENAMETOOLONG: "its name is too long",
};

function reasonFor(problem: unknown): string {
  const { code = "", message } = problem as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
}

export function outputError(problem: unknown): MddError {
  return usageError("cannot-write", `Standard output cannot be written: ${reasonFor(problem)}.`);
}

export function fileError(problem: unknown, code: "cannot-open" | "cannot-write", file: string): MddError {
  if (problem instanceof MddError) return problem;
  const verb = code === "cannot-open" ? "opened" : "written";
  return usageError(code, `The file cannot be ${verb}: ${reasonFor(problem)}.`, undefined, { file });
}
