import type { Slot } from "../../../ecore/index.js";
import type { Binding, Member } from "../binding.js";
import type { TagShape } from "../scan/tag-shapes.js";

const TYPE_ATTRIBUTES = ["xsi:type", "xmi:type"];

/** All that a start tag means, but for its values. */
interface ChildPlan {
  readonly parent: Binding;
  readonly slot: Slot;
  readonly binding: Binding;
  /** By attribute, its feature, or null for the type and the ID. */
  readonly members: readonly (Member | null)[];
  /** Where the type and the ID stand among the attributes, or -1. */
  readonly typeAt: number;
  readonly idAt: number;
  readonly type: string | undefined;
}

/** Most elements of XMI are a child in a list, and like an earlier one in all but their values. */
export class UsualChildren {
  readonly #plans = new Map<TagShape, ChildPlan[]>();

  /** To be called when prefixes are declared. */
  forget(): void {
    this.#plans.clear();
  }

  planFor(shape: TagShape, values: readonly string[], parent: Binding): ChildPlan | undefined {
    const plans = this.#plans.get(shape);
    for (let index = 0; plans && index < plans.length; index++) {
      const plan = plans[index] as ChildPlan;
      if (plan.parent === parent && (plan.typeAt < 0 || values[plan.typeAt] === plan.type)) return plan;
    }
    return undefined;
  }

  /** Takes note that a tag has given an instance of `binding` in `slot`, if all its attributes are plain. */
  learn(shape: TagShape, type: string | undefined, parent: Binding, slot: Slot, binding: Binding): void {
    const { attributes } = shape;
    const typeAt = attributes.findIndex((name) => TYPE_ATTRIBUTES.includes(name));
    const idAt = attributes.indexOf("xmi:id");
    const members: (Member | null)[] = [];
    for (const [index, name] of attributes.entries()) {
      const member = index === typeAt || index === idAt ? null : binding.named(name);
      if (member === undefined || (member && (member.slot.containment || name.includes(":")))) return;
      members.push(member);
    }
    const plan = { parent, slot, binding, members, typeAt, idAt, type };
    if (!this.#plans.get(shape)?.push(plan)) this.#plans.set(shape, [plan]);
  }
}
