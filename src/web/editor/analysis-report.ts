import { type Child, html } from "../dom.js";

export function analysisReport(report: unknown): Child {
  return html("p", {}, JSON.stringify(report));
}
