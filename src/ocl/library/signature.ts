/** A type in a signature: `Integer`, `Collection(T)`. Single capitals are variables; see check/library-types.ts. */
export interface TypePattern {
  readonly name: string;
  readonly arguments: readonly TypePattern[];
}

export interface Signature {
  /** A type, or one of the groups `Collection`, `Ordered` and `Unique`. */
  readonly receiver: string;
  readonly name: string;
  readonly parameters: readonly TypePattern[];
  readonly result: TypePattern;
}

function parsePatterns(text: string): TypePattern[] {
  const open: TypePattern[][] = [[]];
  for (const [token] of text.matchAll(/\w+|[()]/g)) {
    const siblings = open.at(-1) as TypePattern[];
    if (token === "(") open.push(siblings.at(-1)?.arguments as TypePattern[]);
    else if (token === ")") open.pop();
    else siblings.push({ name: token, arguments: [] });
  }
  return open[0] as TypePattern[];
}

/** Reads `String.substring(Integer, Integer): String`. Without a result, it is OclAny. */
export function parseSignature(text: string): Signature {
  const [, receiver, name, parameters = "", result = "OclAny"] =
    /^(\w+)\.([^(]+)\((.*?)\)(?:: (.+))?$/.exec(text) ?? [];
  if (!receiver || !name) throw new TypeError(`Not a signature: ${text}`);
  return { receiver, name, parameters: parsePatterns(parameters), result: parsePatterns(result)[0] as TypePattern };
}
