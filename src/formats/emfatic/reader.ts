import { byPosition, type Diagnostic, error, MddError, type SourceText, warning } from "../../diagnostics/index.js";
import { Builder } from "./builder.js";
import { type ImportContext, Imports } from "./imports.js";
import { Layout } from "./layout.js";
import { Linker } from "./linker.js";
import { Names } from "./names.js";
import { parse } from "./parser.js";
import { Places } from "./places.js";
import type { Problems } from "./syntax.js";

/** A file with more syntax errors than this is most likely no Emfatic at all. */
const MOST_SYNTAX_ERRORS = 50;

function problemsIn(source: SourceText, report: (diagnostic: Diagnostic) => void): Problems {
  return {
    error: (code, message, offset, hint) => report(error(code, message, source.positionAt(offset), hint)),
    warning: (code, message, offset, hint) => report(warning(code, message, source.positionAt(offset), hint)),
  };
}

export function readEmfatic(source: SourceText, context: ImportContext): void {
  const found: Diagnostic[] = [];
  const noteSyntaxError = (diagnostic: Diagnostic): void => {
    if (found.push(diagnostic) >= MOST_SYNTAX_ERRORS) throw new MddError(found);
  };
  const { file, comments } = parse(source.text, problemsIn(source, noteSyntaxError));
  if (!file || found.length > 0) throw new MddError(found.sort(byPosition));

  const problems = problemsIn(source, (diagnostic) => found.push(diagnostic));
  const [names, imports] = [new Names(), new Imports(context, problems)];
  const layout = new Layout(source.text, comments, imports.all);
  const builder = new Builder(new Linker(names, imports, new Places(source), problems), layout);
  context.resource.layout = layout;
  // The declarations come before the imports, for a file that imports this one in turn.
  context.resource.add(builder.buildPackage(file.root));
  for (const statement of file.imports) layout.anchor(imports.open(statement, names), "head", statement.start);
  builder.link();
  for (const diagnostic of found.sort(byPosition)) context.report(diagnostic);
}
