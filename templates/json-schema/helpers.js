const WIDTH = 120;

const partsOf = (value) =>
  Object.entries(value).map(([key, part]) => [Array.isArray(value) ? "" : `${JSON.stringify(key)}: `, part]);

function oneLine(value) {
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const text = partsOf(value)
    .map(([label, part]) => label + oneLine(part))
    .join(", ");
  return Array.isArray(value) ? `[${text}]` : text ? `{ ${text} }` : "{}";
}

/** JSON in which whatever fits on a line has one line. `used` is the width of the key before it. */
export function layout(value, indent = "", used = 0) {
  const line = oneLine(value);
  if (typeof value !== "object" || value === null || indent.length + used + line.length < WIDTH) return line;
  const inner = `${indent}  `;
  const lines = partsOf(value).map(([label, part]) => inner + label + layout(part, inner, label.length));
  return `${line[0]}\n${lines.join(",\n")}\n${indent}${line.at(-1)}`;
}
