const WIDTH = 100;

/** An array literal, on several lines if it is long. */
export function list(items) {
  if (items.join(", ").length <= WIDTH - 30) return `[${items.join(", ")}]`;
  const lines = [];
  for (const item of items) {
    if (lines.length > 0 && lines.at(-1).length + item.length < WIDTH) lines[lines.length - 1] += ` ${item},`;
    else lines.push(`  ${item},`);
  }
  return `[\n${lines.join("\n")}\n]`;
}
