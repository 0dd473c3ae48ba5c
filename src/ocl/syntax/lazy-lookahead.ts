import { type IOrAlt, LLkLookaheadStrategy } from "chevrotain";

type Strategy = InstanceType<typeof LLkLookaheadStrategy>;

/** Works out how to make a choice when a text first reaches it. Most texts reach few, and each takes long. */
export class LazyLookahead extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation(options: Parameters<Strategy["buildLookaheadForAlternation"]>[0]) {
    return onFirstCall<[IOrAlt<unknown>[]?], number | undefined>(() => super.buildLookaheadForAlternation(options));
  }

  override buildLookaheadForOptional(options: Parameters<Strategy["buildLookaheadForOptional"]>[0]) {
    return onFirstCall(() => super.buildLookaheadForOptional(options));
  }
}

/** The parser calls the function with itself for `this`. */
function onFirstCall<Args extends unknown[], Result>(
  build: () => (...args: Args) => Result,
): (...args: Args) => Result {
  let built: ((...args: Args) => Result) | undefined;
  return function (this: unknown, ...args) {
    built ??= build();
    return built.apply(this, args);
  };
}
