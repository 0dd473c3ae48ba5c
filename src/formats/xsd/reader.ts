import { type Diagnostic, headline, isError, type SourceText } from "../../diagnostics/index.js";
import type { ReadContext } from "../format.js";
import { MetamodelBuilder } from "./ecore/metamodel.js";
import { Compiler } from "./schema/compiler.js";
import { readSchemaFiles } from "./schema/files.js";
import { schemas } from "./schema-of.js";

export function readXsd(source: SourceText, context: ReadContext): void {
  const reported = new Set<string>();
  let isSound = true;
  const report = (diagnostic: Diagnostic): void => {
    isSound &&= !isError(diagnostic);
    // A file that two namespaces include is read twice.
    if (!reported.has(headline(diagnostic))) context.report(diagnostic);
    reported.add(headline(diagnostic));
  };
  const schema = new Compiler(readSchemaFiles(source, context, report), report).compile();
  if (!isSound) return;
  for (const ePackage of new MetamodelBuilder(schema, report).build()) {
    schemas.set(ePackage, schema);
    context.resource.add(ePackage);
  }
}
