import type { PathSyntax } from "../../text/fragment-syntax.js";
import { asCollection } from "../values/derived.js";
import { isCollectionType, type Type, wrongType } from "../values/types.js";
import { held, type Route, type Value } from "../values/value.js";
import { evaluateTest, evaluateTo } from "./evaluate.js";
import { naming, type Scope } from "./scope.js";

const leadsSomewhere = (type: Type): boolean =>
  type === "Direction" ||
  type === "Path" ||
  (isCollectionType(type) && (type.item === "Any" || leadsSomewhere(type.item)));

/** A direction, a set of directions, or a path. */
export function asRoute(value: Value): Route | undefined {
  if (value.is === "tuple" || !leadsSomewhere(value.type)) return undefined;
  if (value.is === "collection") return { kind: "any", among: value, body: (item) => asRoute(item) as Route };
  return value.is === "path" ? value.route : { kind: "step", direction: value.code };
}

export function routeFrom(syntax: PathSyntax, scope: Scope): Route {
  const { out } = scope;
  switch (syntax.kind) {
    case "named":
      return evaluateTo(syntax.value, scope, (value) => {
        const route = asRoute(held(out, "way", value));
        if (route) return route;
        throw wrongType(
          "a direction or a path",
          value.type,
          value.type === "Boolean" ? "A test stands in brackets: [empty]." : undefined,
        );
      });
    case "test":
      return {
        kind: "test",
        test: (cell) =>
          evaluateTest(syntax.test, { ...naming(scope, "self", cell), implicit: [cell, ...scope.implicit] }),
      };
    case "sequence":
    case "either":
      return { kind: syntax.kind, parts: syntax.parts.map((part) => routeFrom(part, scope)) };
    case "repeat":
      return { kind: "repeat", body: routeFrom(syntax.body, scope), atLeastOnce: syntax.atLeastOnce };
    case "any": {
      const among = evaluateTo(syntax.among, scope, (value) => asCollection(out, value));
      return { kind: "any", among, body: (item) => routeFrom(syntax.body, naming(scope, syntax.name, item)) };
    }
  }
}
