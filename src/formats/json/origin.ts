import type { Position, SourceText } from "../../diagnostics/index.js";
import type { EStructuralFeature, Origin } from "../../ecore/index.js";
import { type JsonObject, memberOf, parseJson } from "./syntax.js";

/** The syntax tree is large, so it is dropped after loading and made again when something asks for it. */
export class JsonOrigin implements Origin {
  #objects: Map<number, JsonObject> | undefined;

  constructor(readonly source: SourceText) {}

  objectAt(offset: number): JsonObject | undefined {
    if (!this.#objects) {
      const objects = new Map<number, JsonObject>();
      parseJson(this.source, undefined, (node) => objects.set(node.offset, node));
      this.#objects = objects;
    }
    return this.#objects.get(offset);
  }

  locate(offset: number, feature?: EStructuralFeature): Position {
    const node = feature && this.objectAt(offset);
    return this.source.positionAt((node && memberOf(node, feature?.name ?? "")?.offset) ?? offset);
  }
}
