import type { Position, SourceText } from "../../diagnostics/index.js";
import type { EStructuralFeature, Origin } from "../../ecore/index.js";
import { type JsonDocument, type JsonObject, memberOf } from "./syntax.js";

export class JsonOrigin implements Origin {
  /** The root's `$schema`, which ties the file to its schema in an editor. */
  schema: string | undefined;

  constructor(readonly document: JsonDocument) {}

  get source(): SourceText {
    return this.document.source;
  }

  /** Undefined for the entry of a map, which stands at its key. */
  objectAt(offset: number): JsonObject | undefined {
    const node = this.document.nodeAt(offset);
    return node.kind === "object" ? node : undefined;
  }

  locate(offset: number, feature?: EStructuralFeature): Position {
    const node = feature && this.objectAt(offset);
    return this.source.positionAt((node && memberOf(node, feature?.name ?? "")?.offset) ?? offset);
  }
}
