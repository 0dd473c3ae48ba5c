import type { Position } from "../diagnostics/index.js";
import {
  type DynamicObject,
  EObject,
  FragmentNamer,
  NONE,
  positionOf,
  type Resource,
  type Slot,
} from "../ecore/index.js";
import { shortestAccount } from "./account.js";
import type { Edit, Placed, Values } from "./edits.js";
import type { Pairing } from "./pairing.js";
import { wordEdit } from "./wording.js";

/** An object that differs, as one of the two models has it. */
export interface DifferenceSide {
  readonly object: DynamicObject;
  /** The name of its class. */
  readonly class: string;
  /** Its ID or its path, as `Resource.find` takes it. */
  readonly path: string;
  readonly at?: Position;
  /** But for a `change`: what contains it, in which feature, and where in the list. A root has null for both. */
  readonly place?: { readonly container: string | null; readonly feature: string | null; readonly index: number };
  /** For a `change`: the whole value of the feature, as JSON can hold it. A link is `{ $ref }`, and no value null. */
  readonly value?: unknown;
}

/** One thing that was done to a model. */
export interface Difference {
  readonly kind: "add" | "delete" | "change" | "move";
  readonly message: string;
  /** Lines that start with `-` for what was, and `+` for what is. */
  readonly details: readonly string[];
  /** For a `change`: the name of the feature, or `xsi:type` if the object has another class. */
  readonly feature?: string;
  /** Absent for an `add`. */
  readonly before?: DifferenceSide;
  /** Absent for a `delete`. */
  readonly after?: DifferenceSide;
  /** The changes that follow from it: links to what was deleted, and the other ends of links with opposites. */
  readonly implied: readonly Difference[];
}

/** Without the excerpt, which would be most of a long list of differences. */
function placeIn(object: EObject, slot?: Slot): Position | undefined {
  const at = positionOf(object, slot?.feature);
  return at?.excerpt ? { file: at.file, line: at.line, column: at.column } : at;
}

class Reporter {
  readonly #namer = new FragmentNamer();

  #valueOf(slot: Slot | undefined, value: unknown, owner: EObject): unknown {
    if (value instanceof EObject) {
      const home = value.$proxy ? null : this.#namer.resourceOf(value);
      const file = home && home !== this.#namer.resourceOf(owner) ? home.uri : "";
      return { $ref: value.$proxy?.written ?? `${file}#${this.#namer.fragmentOf(value)}` };
    }
    const isNumber = Number.isFinite(value) && !Object.is(value, -0);
    const isPlain = isNumber || value === null || typeof value === "string" || typeof value === "boolean";
    return isPlain ? value : slot?.valueType.format(value);
  }

  /** Objects are spelt out here and in `report`: with many differences, spreads would take a third of the time. */
  #sideOf(part: Placed | Values): DifferenceSide {
    const object = part.object as DynamicObject;
    const { name } = object.$table;
    const path = this.#namer.fragmentOf(object);
    if ("values" in part) {
      const { slot, values } = part;
      const value =
        slot?.many || values.length > 1
          ? values.map((item) => this.#valueOf(slot, item, object))
          : this.#valueOf(slot, values[0] ?? null, object);
      return { object, class: name, path, at: placeIn(object, slot), value };
    }
    const parent = object.$resource ? null : object.$container;
    const feature = parent && (object.$containment as Slot).name;
    return {
      object,
      class: name,
      path,
      at: placeIn(object),
      place: { container: parent && this.#namer.fragmentOf(parent), feature, index: part.index },
    };
  }

  report(edit: Edit, consequences: readonly Edit[] = NONE): Difference {
    const { message, details } = wordEdit(edit);
    const before = edit.before && this.#sideOf(edit.before);
    const after = edit.after && this.#sideOf(edit.after);
    const implied = consequences.length > 0 ? consequences.map((other) => this.report(other)) : NONE;
    const { kind } = edit;
    if (kind === "change") return { kind, message, details, feature: edit.feature, before, after, implied };
    if (kind === "move") return { kind, message, details, before, after, implied };
    return before ? { kind, message, details, before, implied } : { kind, message, details, after, implied };
  }
}

/** In the order of the second model. What was deleted comes after what stood before it. */
function inReadingOrder(edits: readonly Edit[], { first }: Pairing): Edit[] {
  let last = -1;
  const places = edits.some(({ after }) => !after)
    ? first.objects.map((object) => (last = first.partnerOf(object)?.$mark ?? last))
    : [];
  const rankOf = ({ before, after }: Edit): number =>
    after?.object.$mark ?? (places[before?.object.$mark ?? 0] as number) + 0.5;
  return edits.toSorted((a, b) => rankOf(a) - rankOf(b));
}

/** What was done to the first model to get the second. Format, layout and `xmi:id` values make no difference. */
export function diff(before: Resource<EObject>, after: Resource<EObject>): Difference[] {
  if (before === after) return [];
  const { pairing, causes } = shortestAccount(before, after);
  const reporter = new Reporter();
  return inReadingOrder([...causes.keys()], pairing).map((edit) => reporter.report(edit, causes.get(edit)));
}
