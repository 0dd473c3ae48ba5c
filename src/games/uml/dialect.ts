// Games in UML, as Eclipse UML2 writes them. Only files that use the profile are read this way: any other UML file
// needs the real UML.ecore, like a model of any metamodel.
import { ECORE_NAMESPACE, type EObject, type Resource } from "../../ecore/index.js";
import { formatNamed, type WriteContext, XSI_NAMESPACE } from "../../formats/index.js";
import type { XmlDialect } from "../../workspace/index.js";
import { isProfileNamespace, PROFILE_NAMESPACE, SUBSET_NAMESPACE } from "./profile.js";
import {
  DEFINITION_ID,
  element,
  PROFILE_FILE,
  PROFILE_ID,
  profileText,
  typed,
  UML_ANNOTATION,
  UML_NAMESPACE,
} from "./profile-file.js";
import { ANY_UML, isApplication, readUml } from "./reading.js";

const HEAD_LENGTH = 8192;

function namespacesIn(head: string): string[] {
  return Array.from(head.slice(0, HEAD_LENGTH).matchAll(/\sxmlns:[\w.-]+\s*=\s*["']([^"']*)/g), ([, uri]) => uri ?? "");
}

/** Most UML files have nothing to do with games, and their owners should not hear of them. */
function isMeantAsGame(head: string): boolean {
  return (
    namespacesIn(head).some((namespace) => ANY_UML.test(namespace)) && /[Bb]oard.?[Gg]ame|\bBG[A-Z][a-z]/.test(head)
  );
}

const WITHOUT_PROFILE = "To be read as a board game, it needs the profile that 'mdd transform GAME --to uml' writes.";

const HEADER = `<xmi:XMI xmi:version="20131001" xmlns:xmi="http://www.omg.org/spec/XMI/20131001"
    xmlns:xsi="${XSI_NAMESPACE}" xmlns:ecore="${ECORE_NAMESPACE}"
    xmlns:uml="${UML_NAMESPACE}" xmlns:BoardGameProfile="${PROFILE_NAMESPACE}"
    xsi:schemaLocation="${PROFILE_NAMESPACE} ${PROFILE_FILE}#${DEFINITION_ID}">`;

/** It links to the profile's file, so it is no part of the model in memory. */
function profileApplication(): string[] {
  const definition = element("references", { "xmi:type": "ecore:EPackage", href: `${PROFILE_FILE}#${DEFINITION_ID}` });
  return element(
    "profileApplication",
    typed("uml:ProfileApplication", "_application"),
    element(
      "eAnnotations",
      { ...typed("ecore:EAnnotation", "_application-definition"), source: UML_ANNOTATION },
      definition,
    ),
    element("appliedProfile", { href: `${PROFILE_FILE}#${PROFILE_ID}` }),
  );
}

function writeUml(resource: Resource<EObject>, context: WriteContext): string[] {
  const text =
    formatNamed("xml")
      .write?.(resource, { ...context, drain: undefined })
      .join("") ?? "";
  const application = profileApplication().map((line) => `    ${line}\n`);
  // No value can be taken for markup here: in text, XML escapes `<`, and in attributes also `"`.
  return [
    text
      .replace(/<xmi:XMI[^>]*>/, HEADER)
      .replace(/(<[\w:]+) xsi:type=/g, "$1 xmi:type=")
      .replace(/^ *<\/uml:/m, (end) => application.join("") + end),
  ];
}

export const umlDialect: XmlDialect = {
  recognizes: (head) => namespacesIn(head).some(isProfileNamespace),
  whyNot: (head) => (isMeantAsGame(head) ? WITHOUT_PROFILE : undefined),
  read: readUml,
  owns: ({ roots }) => roots[0]?.$table.eClass.ePackage?.nsURI === SUBSET_NAMESPACE && roots.some(isApplication),
  write: writeUml,
  companions: () => ({ [PROFILE_FILE]: profileText() }),
};
