// What every member shares: its modifiers, its keyword, and a place in what holds it.
import { quote } from "../../../diagnostics/index.js";
import { append, type EObject, type Slot } from "../../../ecore/index.js";
import { MODIFIERS } from "../keywords.js";
import type { Contents } from "./blocks.js";
import type { Builder } from "./builder.js";

/** Reads on from the keyword, which starts at `start`. Gives nothing if it has put what it read into `owner` itself. */
export type MemberReader = (builder: Builder, start: number, owner: EObject) => EObject | undefined;
export type MemberReaders = Readonly<Record<string, MemberReader>>;

export function hold(builder: Builder, owner: EObject, member: EObject): void {
  const slot = owner.$table.slots.find((one) => one.containment && member.$table.conformsTo(one.type)) as Slot;
  if (slot.many) append(owner, slot, member);
  else builder.set(owner, slot.name, member, builder.origin.startOf(member));
}

/** Reads the modifiers, and gives the function that applies them. */
export function readModifiers(builder: Builder): (member: EObject | undefined) => void {
  const { cursor } = builder;
  const tokens: { image: string; startOffset: number }[] = [];
  while (MODIFIERS.includes(cursor.peek().image) && cursor.seesName(2)) tokens.push(cursor.take());
  return (member) => {
    for (const { image, startOffset } of tokens) {
      if (member?.$table.slotNamed(image)) builder.set(member, image, true, startOffset);
      else builder.report("syntax", `${quote(image)} cannot stand here.`, startOffset);
    }
  };
}

export function membersOf(
  builder: Builder,
  owner: EObject,
  place: string,
  readers: MemberReaders,
): Contents & { read(): EObject | undefined } {
  const { cursor } = builder;
  return {
    place,
    expected: `a member of ${place}`,
    keywords: Object.keys(readers),
    read: () => {
      const modify = readModifiers(builder);
      const [start, keyword] = [cursor.offset, cursor.take().image];
      const member = readers[keyword]?.(builder, start, owner);
      modify(member);
      if (member) hold(builder, owner, member);
      return member;
    },
  };
}

/** Contents that are those of `other` wherever `isOther` says so. */
export function alongWith(
  main: Contents,
  other: Omit<Contents, "place" | "expected">,
  isOther: () => boolean,
): Contents {
  return {
    ...main,
    keywords: [...main.keywords, ...other.keywords],
    startsOther: (ahead) => main.startsOther?.(ahead) === true || other.startsOther?.(ahead) === true,
    read: () => (isOther() ? other.read() : main.read()),
  };
}
