import { createHash, randomBytes, timingSafeEqual } from "node:crypto";

export const newToken = (): string => randomBytes(24).toString("base64url");

export const hashOf = (text: string): string => createHash("sha256").update(text).digest("hex");

export function isTokenOf(hash: string | undefined, token: string): boolean {
  const [stored, given] = [Buffer.from(hash ?? ""), Buffer.from(hashOf(token))];
  return stored.length === given.length && timingSafeEqual(stored, given);
}

/** A number below `count`, the same for a seed and a ply. Earlier rolls tell nothing of it. */
export function drawFrom(seed: string, ply: number, count: number): number {
  return Number.parseInt(hashOf(`${seed} ${ply}`).slice(0, 12), 16) % count;
}
