import { capitalised, type Diagnostic, quote, type Severity } from "../../diagnostics/index.js";
import { describeElement, type EObject, positionOf } from "../../ecore/index.js";

export interface Finding {
  readonly code: string;
  /** The object to point at, and the feature whose value is at fault. */
  readonly at: EObject;
  readonly feature?: string;
  readonly message: string;
  readonly hint?: string;
}

export class Findings {
  constructor(readonly report: (diagnostic: Diagnostic) => void) {}

  add(severity: Severity, { code, at, feature, message, hint }: Finding): void {
    const position = positionOf(at, feature === undefined ? undefined : at.$table.slotNamed(feature)?.feature);
    this.report({ severity, code, at: position, message: capitalised(message), hint });
  }

  /** `predicate` completes a sentence that starts with the element: "Class 'Book' …". */
  error(code: string, at: EObject, feature: string, predicate: string, hint?: string): void {
    this.add("error", { code, at, feature, message: `${describeElement(at)} ${predicate}.`, hint });
  }

  warning(code: string, at: EObject, feature: string, predicate: string, hint?: string): void {
    this.add("warning", { code, at, feature, message: `${describeElement(at)} ${predicate}.`, hint });
  }
}

/** `attribute 'Book.title' (line 12)`, for the other party in a message. */
export function mention(element: EObject, seenFrom: EObject): string {
  const [there, here] = [positionOf(element), positionOf(seenFrom)];
  if (!there?.line) return describeElement(element);
  return `${describeElement(element)} (line ${there.line}${there.file === here?.file ? "" : ` of ${quote(there.file)}`})`;
}

/** The groups of two or more items that have the same key. */
export function clashes<Item>(items: Iterable<Item>, keyOf: (item: Item) => string | null | undefined): Item[][] {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (typeof key === "string" && !groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()].filter((group) => group.length > 1);
}
