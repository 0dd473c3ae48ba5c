// What Eclipse's own tools keep beside a project's models.

const TOOL_NAMESPACE =
  /^https?:\/+(?:(?:www\.)?eclipse\.org|org\/eclipse)\/(?:emf\/2002\/GenModel|sirius|gmf|papyrus|graphiti|ui\/2010|emf\/ecp|m2m\/(?:atl|qvt)|acceleo|oomph)/;

/** Editors' settings and diagrams, and what compilers and launches leave behind. */
export const TOOL_EXTENSIONS = [
  ...[".genmodel", ".aird", ".odesign", ".ecorediag", ".notation", ".di", ".e4xmi"],
  ...[".xtextbin", ".emtl", ".oclas", ".qvtox", ".qvtotrace"],
];

export function isToolNamespace(namespace: string): boolean {
  return TOOL_NAMESPACE.test(namespace);
}

/** Where to get a metamodel that is in no project, because Eclipse brings it along. */
export function eclipseHint(namespace: string): string | undefined {
  if (isToolNamespace(namespace))
    return "This file is for one of Eclipse's tools. Name the .ecore file or the model itself.";
  return /^https?:\/+(?:www\.)?eclipse\.org\//.test(namespace)
    ? "If it comes with Eclipse, unpack its .ecore file from the jar in Eclipse's plugins folder, and name that with -m."
    : undefined;
}
