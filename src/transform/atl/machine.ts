import { annotations } from "./syntax/header.js";

/** Eclipse has two virtual machines for ATL, which give the same text different meanings. */
export type Machine = "emfvm" | "emftvm";

export function machineOf(text: string): Machine {
  return annotations(text, "atlcompiler")[0]?.toLowerCase() === "emftvm" ? "emftvm" : "emfvm";
}
