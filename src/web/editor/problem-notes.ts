import { html } from "../dom.js";
import type { FormProblem } from "../shared/draft.js";
import type { Problem } from "../shared/protocol.js";

export function problemNote({ severity, message, hint }: Problem): HTMLElement {
  return html("span", { class: `problem ${severity}` }, hint ? `${message} ${hint}` : message);
}

/** Puts each problem under its field, or failing that under the nearest part that holds the field. */
export function showFormProblems(forms: HTMLElement, problems: readonly FormProblem[]): void {
  for (const old of forms.querySelectorAll(".problem")) old.remove();
  for (const old of forms.querySelectorAll(".faulty")) old.classList.remove("faulty");
  const spots = new Map(
    [...forms.querySelectorAll<HTMLElement>("[data-field]")].map((spot) => [spot.dataset.field, spot]),
  );
  for (const problem of problems) {
    let field = problem.field;
    while (field !== "" && !spots.has(field)) field = field.slice(0, field.lastIndexOf("/"));
    const spot = spots.get(field);
    if (spot) spot.append(problemNote(problem));
    else forms.prepend(problemNote(problem));
    if (problem.severity !== "error") continue;
    spot?.classList.add("faulty");
    for (let card = spot?.closest("details"); card; card = card.parentElement?.closest("details")) card.open = true;
  }
}
