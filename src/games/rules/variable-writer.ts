import { type Position, quote } from "../../diagnostics/index.js";
import { binary, builtin, type Code, call, conditional, item, joined, not, plus } from "./code/build.js";
import { asText } from "./expressions/texts.js";
import { conformed } from "./expressions/written-types.js";
import type { Lowering } from "./lowering.js";
import { Misuse } from "./misuse.js";
import { slot } from "./state.js";
import { includes } from "./values/aggregates.js";
import { constants, snapshot, withoutRepeats } from "./values/collections.js";
import { type CollectionType, described } from "./values/types.js";
import { asScalar, type Collection, held, type Scalar, scalar, stored, type Value } from "./values/value.js";
import { firstSlot, isNone, placeAmong, type StateVariable } from "./variables.js";

/** Changes one variable, and stops the game where a value does not fit it. */
export class VariableWriter {
  readonly #first: Code;

  constructor(
    readonly game: Lowering,
    readonly variable: StateVariable,
    holder: Scalar | undefined,
    readonly at: Position | undefined,
  ) {
    this.#first = game.out.hold("slot", firstSlot(variable, holder));
  }

  assign(given: Value): void {
    const { out } = this.game;
    const { form, type, itemType } = this.variable;
    const value = conformed(out, given, type);
    if (form === "single") this.#assignSingle(held(out, "value", asScalar(value, itemType)));
    else if (form === "counts") this.#assignCounts(value as Collection);
    else this.#assignList(value as Collection);
  }

  takeOut(given: Value): void {
    const { out } = this.game;
    const { form, itemType, domain = [], name } = this.variable;
    const value = out.hold("value", stored(asScalar(given, itemType)));
    if (form === "list") out.run(call("takeFromList", this.#first, value));
    else if (form === "counts") out.run(call("takeFromCounts", this.#first, placeAmong(this.game, domain, value)));
    else if (itemType === "Integer")
      this.assign(scalar("Integer", builtin("wrap", binary(slot(this.#first), "-", value))));
    else throw new Misuse(`'-=' is for a collection or an Integer, but ${quote(name)} is ${described(itemType)}.`);
  }

  #refuse(value: Scalar): void {
    const { name, source } = this.variable;
    const range = source.domain ? `, which is not within ${source.domain}` : "";
    this.game.out.fail(
      this.at,
      joined(`The variable ${quote(name)} cannot hold `, asText(value, this.game).code, `${range}.`),
    );
  }

  #checkValue(value: Scalar): void {
    const { out } = this.game;
    const { domain, itemType } = this.variable;
    if (!domain) return;
    const allowed = constants(out, "Set", itemType, isNone(itemType, 0) ? [0, ...domain] : domain);
    out.when(not(includes(out, allowed, itemType === "Boolean" ? scalar(itemType, stored(value)) : value)), () =>
      this.#refuse(value),
    );
  }

  #checkSize(size: Code): void {
    const { name, most } = this.variable;
    const message = joined(`The variable ${quote(name)} may hold ${most} items, but is given `, size, ".");
    if (most < Infinity) this.game.out.when(binary(size, ">", most), () => this.game.out.fail(this.at, message));
  }

  #assignSingle(value: Scalar): void {
    this.#checkValue(value);
    this.game.out.run(call("update", this.#first, stored(value)));
  }

  #assignCounts(value: Collection): void {
    const { out } = this.game;
    const { domain = [], type, most } = this.variable;
    const counts = out.scratch("counts", domain.length);
    out.run(builtin("fill", counts, 0, 0, domain.length));
    value.each((one) => {
      const place = out.hold("place", placeAmong(this.game, domain, out.hold("value", stored(one as Scalar))));
      const count = item(counts, place);
      const add = (): void => out.assign(count, (type as CollectionType).kind === "Set" ? 1 : plus(count, 1));
      out.when(binary(place, "<", 0), () => this.#refuse(one as Scalar), add);
    });
    if (most < Infinity) this.#checkSize(out.hold("size", call("sumOf", counts, domain.length)));
    out.loop("i", 0, domain.length, (i) => out.run(call("update", plus(this.#first, i), item(counts, i))));
  }

  #assignList(value: Collection): void {
    const { out } = this.game;
    const { type, most } = this.variable;
    const items = snapshot(
      out,
      (type as CollectionType).kind === "OrderedSet" ? withoutRepeats(out, value, "OrderedSet") : value,
    );
    this.#checkSize(items.size());
    items.each((one) => this.#checkValue(one as Scalar));
    out.run(call("update", this.#first, items.size()));
    out.loop("i", 0, most, (i) => {
      const number = conditional(binary(i, "<", items.size()), stored(items.at(i) as Scalar), 0);
      out.run(call("update", plus(plus(this.#first, 1), i), number));
    });
  }
}
