/** Numbers from 0 up to but not including 1. */
export type Random = () => number;

/** The same numbers for the same seed, on every machine. It is no secret: its past tells its future. */
export function seededRandom(seed: number): Random {
  let counter = (seed | 0) ^ Math.imul(Math.floor(seed / 2 ** 32), 0x632be5ab);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let mixed = Math.imul(counter ^ (counter >>> 16), 0x21f0aaad);
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32;
  };
}

export const below = (limit: number, random: Random): number => Math.floor(random() * limit);

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) result.push(...result.splice(below(last + 1, random), 1));
  return result;
}

/** Numbers that depend on nothing but a seed and the name of what they are for. */
export function randomFor(seed: string, purpose: string | number): Random {
  let mixed = 0x811c9dc5;
  for (const character of `${seed} ${purpose}`) mixed = Math.imul(mixed ^ (character.codePointAt(0) ?? 0), 0x01000193);
  return seededRandom(mixed);
}
