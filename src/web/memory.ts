// What a browser remembers. It may refuse to, and then pages work without.

export type Shelf = "localStorage" | "sessionStorage";

export function recall<Value>(shelf: Shelf, key: string): Value | undefined {
  try {
    return JSON.parse(window[shelf].getItem(`mdd.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Undefined forgets it. */
export function remember(shelf: Shelf, key: string, value: unknown): void {
  try {
    if (value === undefined) window[shelf].removeItem(`mdd.${key}`);
    else window[shelf].setItem(`mdd.${key}`, JSON.stringify(value));
  } catch {}
}

/** What follows the `#` of the address, which is then cleared, so that a copied address gives no token away. */
export function takeFragment(): URLSearchParams {
  const fragment = new URLSearchParams(location.hash.slice(1));
  history.replaceState(null, "", location.pathname + location.search);
  return fragment;
}
