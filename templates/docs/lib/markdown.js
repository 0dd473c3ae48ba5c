// The metamodel's text stays text: nothing in it becomes HTML, a link or a heading.
const longestRun = (source) => Math.max(0, ...(source.match(/`+/g) ?? []).map((run) => run.length));

export const text = (source) =>
  (source ?? "").replace(/[\\`*[\]<>&~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=mdd):/gu, "\\$&").replace(/\s+/g, " ");

/** Keeps paragraphs, lists, and what is in backticks on one line. */
export function prose(source) {
  const inline = (line) => line.split(/(`[^`]+`)/).map((part, at) => (at % 2 ? part : text(part)));
  const lines = source.split("\n").map((line) => {
    const [, bullet = "", rest] = /^\s*([-*] (?=\w))?(.*)$/s.exec(line);
    return (
      bullet +
      inline(rest)
        .join("")
        .replace(/^[#=-]/, "\\$&")
    );
  });
  return lines.join("\n");
}

export function code(source) {
  const line = (source ?? "").replace(/\s*\n\s*/g, " ");
  const fence = "`".repeat(longestRun(line) + 1);
  return fence.length > 1 || line === "" ? `${fence} ${line} ${fence}` : fence + line + fence;
}

export function codeBlock(source, language) {
  const fence = "`".repeat(Math.max(3, longestRun(source) + 1));
  return `${fence}${language}\n${source}\n${fence}`;
}

/** The lines of a table, without the columns that are empty. */
export function table(head, rows) {
  const isUsed = (_, column) => rows.some((row) => row[column]);
  const line = (cells) => `| ${cells.filter(isUsed).join(" | ")} |`;
  const cell = (content) => (content || "").replace(/\s*\n\s*/g, " ").replaceAll("|", "\\|");
  return [head, head.map(() => "---"), ...rows.map((row) => row.map(cell))].map(line);
}

/** What GitHub and most other viewers make of a heading. */
export const slug = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}_ -]/gu, "")
    .replaceAll(" ", "-");
