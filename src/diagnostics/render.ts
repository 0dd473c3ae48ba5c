import type { Diagnostic, Position } from "./diagnostic.js";

const COLOURS = { error: "1;31", warning: "1;33", note: "1;36", place: "1", quiet: "2" };

type Paint = (colour: keyof typeof COLOURS, text: string) => string;
const plain: Paint = (_, text) => text;
const coloured: Paint = (colour, text) => `\x1b[${COLOURS[colour]}m${text}\x1b[0m`;

export function formatPosition(at: Position): string {
  return at.line === undefined ? at.file : `${at.file}:${at.line}:${at.column ?? 1}`;
}

/** A model's text must not be able to steer the terminal that shows it. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, " ");
}

export function headline({ at, severity, message }: Diagnostic, paint: Paint = plain): string {
  const place = at ? `${paint("place", `${formatPosition(at)}:`)} ` : "";
  return `${place}${paint(severity, `${severity}:`)} ${printable(message)}`;
}

/** `file:line:column: error: …`, then the source line, the details and the hint. */
export function formatDiagnostic(diagnostic: Diagnostic): string {
  return render(diagnostic, plain);
}

export function formatInColour(diagnostic: Diagnostic): string {
  return render(diagnostic, coloured);
}

function render(diagnostic: Diagnostic, paint: Paint): string {
  const { at, details = [], hint, severity } = diagnostic;
  const lines = [headline(diagnostic, paint)];
  if (at?.excerpt) {
    const gutter = `  ${at.line} `;
    lines.push(
      `${paint("quiet", `${gutter}|`)} ${printable(at.excerpt.text)}`,
      `${paint("quiet", `${" ".repeat(gutter.length)}|`)} ${" ".repeat(at.excerpt.caret)}${paint(severity, "^")}`,
    );
  }
  for (const detail of details) lines.push(`  ${printable(detail)}`);
  if (hint) lines.push(`  ${paint("note", "hint:")} ${printable(hint)}`);
  return lines.join("\n");
}
