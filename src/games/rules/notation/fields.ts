// A notation is flattened to a table with a row for each literal and each slot. runtime/notation.program reads and
// prints positions by that table.
import type { Lowering } from "../lowering.js";

const FORMS = ["LITERAL", "OPTIONAL", "EXTRA", "NAMED", "RUN", "STACK", "NUMBER", "TALLY", "ITEMS", "LIST"] as const;

export type Spelling = readonly [text: string, value: number];

export interface Field {
  readonly form: (typeof FORMS)[number];
  readonly slot?: number;
  /** The first of a value's spellings is the one that is printed. */
  readonly spellings?: readonly Spelling[];
  /** A literal's text, or what stands for zero, none or an empty collection. */
  readonly text?: string;
  /**
   * OPTIONAL: how many fields it covers. EXTRA: likewise, and the slot after their last. NUMBER: the least and the
   * greatest value. TALLY: the piece that is counted. ITEMS: the most items, and the most of one value. LIST: the most
   * items, and their type.
   */
  readonly numbers?: readonly [number, number?];
  /** What a message calls it. */
  readonly what?: string;
}

export const literal = (text: string): Field[] =>
  text === "" ? [] : [{ form: "LITERAL", text: text.replace(/\s+/g, " ") }];
export const optional = (fields: readonly Field[]): Field[] => [
  { form: "OPTIONAL", numbers: [fields.length] },
  ...fields,
];
export const separated = (groups: readonly (readonly Field[])[], separator: string): Field[] =>
  groups.flatMap((fields, index) => (index > 0 ? [...literal(separator), ...fields] : fields));

export function writeFields({ out }: Lowering, fields: readonly Field[]): void {
  const texts: string[] = [""];
  const values: number[] = [0];
  const add = (text: string, value = 0): number => values.push(value) && texts.push(text) - 1;
  const places = new Map<unknown, number>();
  const placeOf = (key: unknown, write: () => number): number =>
    places.get(key) ?? (places.set(key, write()).get(key) as number);
  const textAt = (text: string | undefined): number => (text === undefined ? -1 : placeOf(text, () => add(text)));
  const rows = fields.flatMap(({ form, slot = 0, spellings = [], text, numbers = [0], what }) => {
    const first = placeOf(spellings, () => spellings.map(([one, value]) => add(one, value))[0] ?? 0);
    return [
      FORMS.indexOf(form),
      slot,
      first,
      first + spellings.length,
      textAt(text),
      numbers[0],
      numbers[1] ?? 0,
      textAt(what ?? ""),
    ];
  });
  for (const [index, form] of FORMS.entries()) out.constant(form, index);
  out.constant(
    "OWN_FIELDS",
    fields.findIndex(({ form }) => form === "EXTRA"),
  );
  out.numbers("FIELDS", rows);
  out.texts("SPELLINGS", texts);
  out.numbers("SPELLED", values);
}
