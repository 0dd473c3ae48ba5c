// The files that a metamodel gives, with all that their templates print.
import { Catalogue, SUPPORT_TYPES } from "./catalogue.js";
import { MemberNames } from "./member-names.js";
import { Imports } from "./names.js";
import { javadocText } from "./text.js";
import { TypeUnit } from "./type-unit.js";
import { Values } from "./values.js";

function enumUnit({ catalogue, values }, eEnum) {
  const { javaPackage, name } = catalogue.types.get(eEnum);
  const commentOf = (element) => [javadocText(catalogue.ecore.documentation(element))];
  return {
    javaPackage,
    name,
    comment: commentOf(eEnum),
    string: new Imports(javaPackage, catalogue.neighbours.get(javaPackage)).spell("java.lang.String"),
    constants: eEnum.eLiterals.map((literal) => ({
      name: values.constantOf(literal),
      value: literal.value,
      literal: literal.literal ?? "",
      comment: commentOf(literal),
    })),
  };
}

export function javaModel(ecore, { basePackage, constantCase }) {
  const catalogue = new Catalogue(ecore, basePackage);
  const values = new Values(catalogue, constantCase);
  const context = { catalogue, values, names: new MemberNames(catalogue, values) };
  return {
    enums: catalogue.enums.map((eEnum) => enumUnit(context, eEnum)),
    types: catalogue.classes.flatMap((eClass) => {
      const type = catalogue.types.get(eClass);
      return [type, type.implementation].filter(Boolean).map((one) => new TypeUnit(context, eClass, one));
    }),
    support: SUPPORT_TYPES.map((name) => ({ javaPackage: catalogue.support, name })),
  };
}
