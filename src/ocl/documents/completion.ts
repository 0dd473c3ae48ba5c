import { SourceText } from "../../diagnostics/index.js";
import { isA } from "../../ecore/index.js";
import { Context, type Environment, HIDDEN } from "../check/context.js";
import { operationNames, propertyNames } from "../check/members.js";
import { typeNames } from "../check/written-types.js";
import { Program } from "./program.js";

const CURSOR = "$cursor";

/** What closes the brackets that are open at the end of `text`. */
function closers(text: string): string {
  let open = "";
  for (const [bracket] of text.replace(/'[^']*'/g, "").matchAll(/[(){}]/g)) {
    open = bracket === "(" ? `)${open}` : bracket === "{" ? `}${open}` : open.slice(1);
  }
  return open;
}

/** The names that may follow `text`, which ends where a name starts. */
export function completions(text: string, contextFor: (source: SourceText) => Context): string[] {
  // The checker meets a name that does not exist, and tells where it looked for it.
  const context = contextFor(new SourceText("", `${text}${CURSOR}${text.endsWith("->") ? "()" : ""}${closers(text)}`));
  const [, qualifier] = /(\w+)::$/.exec(text) ?? [];
  if (qualifier) {
    const { namespace } = context.environment;
    const owner = namespace.classifierAt([qualifier]);
    const parts = isA(owner, "EEnum")
      ? owner.eLiterals
      : namespace.packagesAt([qualifier]).flatMap((one) => [...one.eClassifiers]);
    return parts.map(({ name }) => name ?? "");
  }
  const names: string[] = [];
  const onMissing: Environment["onMissing"] = (name, types, inner) => {
    if (name !== CURSOR) return;
    names.push(
      ...types.flatMap((type) => [
        ...propertyNames(type, inner),
        ...operationNames(type, inner).map((one) => `${one}(`),
      ]),
    );
    if (!/(?:\.|->)\s*$/.test(text))
      names.push(...inner.variables.map((variable) => variable.name), ...typeNames(inner));
  };
  new Program(new Context({ ...context.environment, onMissing }, context.source, [], context.near, context.variables));
  return [...new Set(names)].filter((name) => !name.startsWith(HIDDEN));
}
