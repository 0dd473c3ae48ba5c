import { type Diagnostic, headline, isError } from "../../diagnostics/index.js";
import type { EPackage } from "../../ecore/index.js";
import type { Format } from "../format.js";
import { MetamodelBuilder } from "./ecore/metamodel.js";
import { Compiler } from "./schema/compiler.js";
import type { Schema } from "./schema/components.js";
import { readSchemaFiles } from "./schema/files.js";

const schemas = new WeakMap<EPackage, Schema>();

/** The schema that a package was made from, which says more than Ecore can. */
export function schemaOf(ePackage: EPackage): Schema | undefined {
  return schemas.get(ePackage);
}

/** XML Schema, read as a metamodel. */
export const xsd: Format = {
  read(source, context) {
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
  },
};
