// Only a script can start from V8's code cache. This turns one of esbuild's chunks into a function, which
// src/cli/parts.ts calls. Imports become constants, so no module may export a variable that changes.
import { basename } from "node:path";
import { ImportType, init, parse } from "es-module-lexer";

await init;

/** Wraps an `import()` that must give the module at once. */
export const AT_ONCE = "atOnce";

const isPart = (specifier) => specifier?.startsWith("./");
const partName = (specifier) => JSON.stringify(basename(specifier, ".js"));

function declaration(statement, specifier) {
  const source = isPart(specifier) ? `__parts.load(${partName(specifier)})` : `require(${JSON.stringify(specifier)})`;
  const clause = /^import(.*)from\s*"/s.exec(statement)?.[1].trim();
  if (!clause) return `${source};`;
  return `const ${clause.replace(/^\*\s*as /, "").replaceAll(" as ", ":")}=${source};`;
}

/** The stretch of `code` that an import takes, and the text for it. */
function replacement(code, { t: type, n: specifier, ss: start, se: end, d: parenthesis }) {
  if (type === ImportType.ImportMeta) return [start, end, "__parts"];
  if (type === ImportType.Static) return [start, end, declaration(code.slice(start, end), specifier)];
  if (!isPart(specifier)) return [start, parenthesis, "__parts.import"];
  const wrapper = new RegExp(`${AT_ONCE}\\(\\s*$`).exec(code.slice(Math.max(0, start - 20), start))?.[0];
  if (!wrapper) return [start, end, `__parts.loadLater(${partName(specifier)})`];
  return [start - wrapper.length, code.indexOf(")", end) + 1, `__parts.load(${partName(specifier)})`];
}

export function moduleToScript(code) {
  const [imports, exports] = parse(code);
  // esbuild puts one list of exports at the end.
  let body = exports.length > 0 ? code.slice(0, code.lastIndexOf("export", exports[0].ls)) : code;
  for (const one of imports.toReversed()) {
    const [start, end, text] = replacement(code, one);
    body = body.slice(0, start) + text + body.slice(end);
  }
  const exported = exports.map(({ n: name, ln: local }) => `${name}:${local}`);
  return `(function(__parts,require){"use strict";${body}\nreturn{${exported}}})`;
}
