import { quote } from "../../diagnostics/index.js";
import { EObject, isA } from "../../ecore/index.js";
import { type Evaluate, Scope, type Value } from "../../ocl/index.js";
import { forValues, within } from "../engine/index.js";
import { AtlCompiler } from "./compiler.js";
import type { Context } from "./context.js";
import { ATTRIBUTE, ENUM, type Member, MODULE, type Owner } from "./members.js";
import { type Helper, placeOf } from "./syntax/ast.js";
import { THIS_MODULE } from "./values.js";

/** Undefined where the context names no class, so that the helper serves nothing. */
export function ownerOf({ context: type, source }: Helper, context: Context): Owner | undefined {
  if (!type) return MODULE;
  if (type.path.length === 1) return type.path[0];
  const found = context.world.findType(type.path, () => source.positionAt(type.start));
  if (found instanceof EObject) return isA(found, "EClass") ? found : isA(found, "EEnum") ? ENUM : (found.name ?? "");
  context.postpone(found);
  return undefined;
}

/** Adds the helper to the members. Gives the function that compiles it, once all members are known. */
export function declareHelper(helper: Helper, context: Context): () => void {
  const { name, parameters } = helper;
  const owner = ownerOf(helper, context);
  if (owner === undefined) return () => {};
  let body: Evaluate;
  const compute = (variables: Value[]): Value => {
    try {
      return body({ variables, extent: context.world });
    } catch (thrown) {
      const given = variables.slice(owner === MODULE ? 1 : 0, 1 + (parameters?.length ?? 0));
      throw within(
        thrown,
        () => placeOf(helper),
        () => `in helper ${quote(name)}${forValues(given)}`,
      );
    }
  };
  context.members.add(
    parameters ? { owner, name, arity: parameters.length, invoke: compute } : attribute(owner, name, compute),
  );
  return () => {
    const scope = new Scope(["self", ...(parameters ?? []).map((parameter) => parameter.name)]);
    body = new AtlCompiler(helper.source, context, owner).compile(helper.body, scope);
  };
}

/** It is computed once for each receiver. */
function attribute(owner: Owner, name: string, compute: Member["invoke"]): Member {
  const known = new Map<Value, Value>();
  return {
    owner,
    name,
    arity: ATTRIBUTE,
    invoke(variables) {
      const self = variables[0] as Value;
      let value = known.get(self);
      if (value === undefined) {
        value = compute(variables);
        known.set(self, value);
      }
      return value;
    },
    assign: (value) => known.set(THIS_MODULE, value),
  };
}
