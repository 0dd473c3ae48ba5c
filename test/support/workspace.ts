import { type Diagnostic, MddError, MemoryHost, Workspace } from "../../src/core.js";

/** A workspace on files in memory. */
export function workspaceWith(files: Record<string, string | Uint8Array> = {}, options = {}) {
  return new Workspace({ host: new MemoryHost(files), ...options });
}

export function textOf(workspace: Workspace, path: string) {
  return new TextDecoder().decode(workspace.host.read(workspace.host.toUri(path)));
}

/** The diagnostics that `action` fails with. Any other outcome fails the test. */
export async function failureOf(action: () => unknown): Promise<readonly Diagnostic[]> {
  try {
    await action();
  } catch (problem) {
    if (problem instanceof MddError) return problem.diagnostics;
    throw problem;
  }
  throw new Error("It did not fail.");
}

/** `line:column code`, for comparing diagnostics briefly. */
export function brief(diagnostics: readonly Diagnostic[]) {
  return diagnostics.map(({ at, code }) => `${at?.line}:${at?.column} ${code}`);
}
