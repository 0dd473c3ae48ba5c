import { quote } from "../../diagnostics/index.js";
import { allPackages, type EPackage, XML_NAMESPACE } from "../../ecore/index.js";
import { clashes, type Findings, mention } from "./findings.js";
import { checkUniqueNames, looseName } from "./names.js";
import { faultInUri, isXmlPrefix } from "./spelling.js";

function checkNamespace(ePackage: EPackage, findings: Findings): void {
  const { nsURI, name } = ePackage;
  const fault = nsURI === null ? undefined : faultInUri(nsURI);
  const hint = `Models name their metamodel by it. Give it one such as 'https://example.org/${name?.replace(/\W/g, "") ?? ""}'.`;
  if (!nsURI) findings.error("invalid-uri", ePackage, "nsURI", "has no nsURI", hint);
  else if (fault)
    findings.error("invalid-uri", ePackage, "nsURI", `has the nsURI ${quote(nsURI)}, which is no URI: ${fault}`);
}

function checkPrefix(ePackage: EPackage, findings: Findings): void {
  const { nsPrefix, nsURI, name } = ePackage;
  const refuse = (predicate: string, hint: string): void =>
    findings.error("invalid-prefix", ePackage, "nsPrefix", predicate, hint);
  if (nsPrefix === null)
    refuse("has no nsPrefix", `XMI files put it before names. Give it one such as ${quote(name)}.`);
  else if (nsPrefix !== "" && !isXmlPrefix(nsPrefix)) {
    refuse(
      `has the nsPrefix ${quote(nsPrefix)}, which is no XML name`,
      "Start with a letter, and go on with letters, digits, '_', '-' or '.'.",
    );
  } else if (/^xml/i.test(nsPrefix) && nsURI !== XML_NAMESPACE) {
    refuse(`has the nsPrefix ${quote(nsPrefix)}, but XML reserves all that start with 'xml'`, "Choose another.");
  }
}

function checkUniqueNamespaces(root: EPackage, findings: Findings): void {
  for (const [first, ...others] of clashes(allPackages([root]), (ePackage) => ePackage.nsURI)) {
    for (const other of others) {
      const predicate = `has the same nsURI as ${mention(first as EPackage, other)}: ${quote(other.nsURI)}`;
      findings.error("duplicate-uri", other, "nsURI", predicate, "Each package needs its own.");
    }
  }
}

export function checkPackage(ePackage: EPackage, findings: Findings): void {
  checkNamespace(ePackage, findings);
  checkPrefix(ePackage, findings);
  checkUniqueNames(ePackage.eSubpackages, findings);
  checkUniqueNames(ePackage.eClassifiers, findings, looseName);
  if (!ePackage.eSuperPackage) checkUniqueNamespaces(ePackage, findings);
}
