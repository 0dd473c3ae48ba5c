const DATE =
  /^(-?\d{4,6})-(\d\d?)-(\d\d?)(?:T(\d\d?):(\d\d?)(?::(\d\d?)(?:\.(\d+))?)?)?(?:Z|(?:GMT)?([+-])(\d\d):?(\d\d)?)?$/;
const MINUTE = 60_000;

/** The zone that each date was written in, so that saving gives the same text on any machine. */
const zones = new WeakMap<Date, number>();

/** A time without a zone counts as UTC, not as the machine's zone. */
export function parseDate(text: string): Date | undefined {
  const match = DATE.exec(text.trim());
  if (!match) return undefined;
  const part = (index: number): number => Number(match[index] ?? 0);
  const date = new Date(0);
  date.setUTCFullYear(part(1), part(2) - 1, part(3));
  const isReal = date.getUTCMonth() === part(2) - 1 && part(4) < 24 && part(5) < 60 && part(6) < 60;
  if (!isReal) return undefined;
  const zone = (match[8] === "-" ? -1 : 1) * (part(9) * 60 + part(10));
  date.setUTCHours(part(4), part(5) - zone, part(6), Number((match[7] ?? "").padEnd(3, "0").slice(0, 3)));
  zones.set(date, zone);
  return date;
}

/** `2014-01-01T00:00:00.000+0100`, the one form whose zone EMF reads. */
export function formatDate(date: Date): string {
  const zone = zones.get(date) ?? 0;
  const local = new Date(date.getTime() + zone * MINUTE).toISOString().slice(0, -1).replace(/^\+0?/, "");
  const hoursAndMinutes = Math.floor(Math.abs(zone) / 60) * 100 + (Math.abs(zone) % 60);
  return `${local}${zone < 0 ? "-" : "+"}${String(hoursAndMinutes).padStart(4, "0")}`;
}

export function copyDate(date: Date): Date {
  const copy = new Date(date);
  zones.set(copy, zones.get(date) ?? 0);
  return copy;
}
