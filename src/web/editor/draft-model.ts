// Reading and changing the plain data of a game.
import type { Part } from "../shared/draft.js";

/** A part, and the way to it from the game. */
export interface Located {
  readonly part: Part;
  readonly field: string;
}

const LINKS = [
  "triggers",
  "variable",
  "event",
  "events",
  "level",
  "action",
  "actions",
  "rules",
  "goals",
  "movableElements",
  "sameAs",
];

const isPart = (value: unknown): value is Part => typeof value === "object" && value !== null && "$class" in value;

export function textOf(part: Part, feature: string): string {
  const value = part[feature];
  return typeof value === "string" ? value : "";
}

export function wordsOf(part: Part, feature: string): string[] {
  return [part[feature]].flat().filter((value) => typeof value === "string");
}

export function childrenOf({ part, field }: Located, feature: string): Located[] {
  const value = part[feature];
  if (isPart(value)) return [{ part: value, field: `${field}/${feature}` }];
  const list: unknown[] = Array.isArray(value) ? value : [];
  return list.flatMap((child, index) => (isPart(child) ? { part: child, field: `${field}/${feature}/${index}` } : []));
}

/** The part and all that it holds. */
export function allIn(top: Located): Located[] {
  return [top, ...Object.keys(top.part).flatMap((feature) => childrenOf(top, feature).flatMap(allIn))];
}

export function listOf(part: Part, feature: string): Part[] {
  part[feature] ??= [];
  return part[feature] as Part[];
}

export function namesOf(game: Part, className?: string): string[] {
  return allIn({ part: game, field: "" })
    .filter(({ part }) => className === undefined || part.$class === className)
    .map(({ part }) => textOf(part, "name"));
}

export function unusedName(game: Part, stem: string): string {
  const taken = new Set(namesOf(game));
  let number = 1;
  while (taken.has(number === 1 ? stem : `${stem}${number}`)) number++;
  return number === 1 ? stem : `${stem}${number}`;
}

/** The links that lead to a part now, as a function that points them at its next name. */
export function linksTo(game: Part, name: string): (next: string) => void {
  const edits = allIn({ part: game, field: "" }).flatMap(({ part }) =>
    LINKS.flatMap((feature) => {
      const value = part[feature];
      const index = Array.isArray(value) ? (value as unknown[]).indexOf(name) : -1;
      if (index >= 0) return (next: string) => (value as string[]).splice(index, 1, next);
      return value === name ? (next: string) => Object.assign(part, { [feature]: next }) : [];
    }),
  );
  return (next) => {
    for (const edit of edits) edit(next);
  };
}
