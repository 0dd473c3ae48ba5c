import { Snippet } from "../snippet.js";
import type { Cursor } from "./cursor.js";
import { declaredPrefix } from "./namespaces.js";
import type { XmlElement } from "./scanner.js";

const [QUOTE, GREATER_THAN, SLASH] = [0x22, 0x3e, 0x2f];
const MAX_SHAPES = 5000;
const MAX_BRANCHES = 32;
const MAX_ATTRIBUTES = 32;
const SHORT_ASCII = /^[ -~]{1,100}$/;

/** A start tag without its values. */
export class TagShape {
  /** Those with one more attribute. */
  readonly longer: TagShape[] = [];

  constructor(
    readonly name: string,
    readonly attributes: readonly string[],
    /** How its last part is spelt: the element's name, or an attribute's up to its quote. */
    readonly last: Snippet,
  ) {}
}

/** A long document repeats a few start tags. Matching those is far quicker than reading and checking their names. */
export class TagShapes {
  /** Those of the tag that `read` has just found, and then stale ones. */
  readonly values: string[] = [];
  readonly #bare: TagShape[] = [];
  #count = 0;

  constructor(readonly cursor: Cursor) {}

  /** From after a `<` to the `>` or `/` of a tag of a known shape. For any other, the cursor is left anywhere. */
  read(): TagShape | undefined {
    const { cursor, values } = this;
    let shape = this.#match(this.#bare, true);
    for (let count = 0; shape; count++) {
      const before = cursor.at;
      const code = cursor.skipSpace();
      if (code === GREATER_THAN || code === SLASH) return shape;
      shape = cursor.at > before ? this.#match(shape.longer, false) : undefined;
      if (!shape) break;
      cursor.at--;
      values[count] = cursor.value(QUOTE);
    }
    return undefined;
  }

  #match(shapes: readonly TagShape[], isName: boolean): TagShape | undefined {
    for (let index = 0; index < shapes.length; index++) {
      const shape = shapes[index] as TagShape;
      if (this.cursor.skip(shape.last, isName)) return shape;
    }
    return undefined;
  }

  /** Takes note of a well-formed tag, unless it declares a prefix. */
  learn({ name, attributes }: XmlElement): void {
    if (this.#count >= MAX_SHAPES || attributes.length > MAX_ATTRIBUTES) return;
    let shape = this.#bare.find((known) => known.name === name) ?? this.#add(this.#bare, name, [], name);
    for (const { name: next } of attributes) {
      if (!shape || declaredPrefix(next) !== undefined) return;
      const known = shape.longer.find((longer) => longer.attributes.at(-1) === next);
      shape = known ?? this.#add(shape.longer, name, [...shape.attributes, next], `${next}="`);
    }
  }

  #add(shapes: TagShape[], name: string, attributes: readonly string[], last: string): TagShape | undefined {
    if (shapes.length >= MAX_BRANCHES || !SHORT_ASCII.test(last)) return undefined;
    this.#count++;
    shapes.push(new TagShape(name, attributes, new Snippet(last)));
    return shapes.at(-1);
  }
}
