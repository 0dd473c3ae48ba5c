// Dates, times and durations. A key is the same for equal values, and is all that comparing them needs.

const DAY = 86_400;
/** A value without a time zone may lie this far from UTC, either way. */
const ZONE_RANGE = 14 * 3600;

const FIELDS: Readonly<Record<string, string>> = {
  YYYY: "(?<year>-?(?:[1-9]\\d{4,}|\\d{4}))",
  MM: "(?<month>0[1-9]|1[0-2])",
  DD: "(?<day>0[1-9]|[12]\\d|3[01])",
  "hh:mm:ss": "(?<hour>[01]\\d|2[0-4]):(?<minute>[0-5]\\d):(?<second>[0-5]\\d(?:\\.\\d+)?)",
};
const ZONE = "(?<zone>Z|[+-](?:(?:0\\d|1[0-3]):[0-5]\\d|14:00))?";

/** Days since an arbitrary start. `month` counts from 1, and may run past the year. */
function dayNumber(year: number, month: number, day: number): number {
  const monthsFromMarch = year * 12 + month - 3;
  const years = Math.floor(monthsFromMarch / 12);
  const leapDays = Math.floor(years / 4) - Math.floor(years / 100) + Math.floor(years / 400);
  return (years - 2000) * 365 + leapDays + Math.floor((153 * (monthsFromMarch - years * 12) + 2) / 5) + day;
}

function zoneSeconds(zone = "Z"): number {
  const [hours = 0, minutes = 0] = zone.slice(1).split(":").map(Number);
  return (zone.startsWith("-") ? -60 : 60) * (hours * 60 + minutes);
}

/** Reads the texts that are laid out like `YYYY-MM-DD`. */
export function momentReader(layout: string): (text: string) => string | undefined {
  const expression = new RegExp(`^${layout.replace(/YYYY|MM|DD|hh:mm:ss/g, (field) => FIELDS[field] ?? "")}${ZONE}$`);
  return (text) => {
    const fields = expression.exec(text)?.groups;
    if (!fields) return undefined;
    const [year, month, day] = [Number(fields.year ?? 2000), Number(fields.month ?? 1), Number(fields.day ?? 1)];
    const time = Number(fields.hour ?? 0) * 3600 + Number(fields.minute ?? 0) * 60 + Number(fields.second ?? 0);
    const days = dayNumber(year, month, day);
    if (year === 0 || time > DAY || days >= dayNumber(year, month + 1, 1)) return undefined;
    return `${days * DAY + (fields.day ? time : time % DAY) - zoneSeconds(fields.zone)}${fields.zone ? "Z" : ""}`;
  };
}

/** NaN where the order depends on a time zone that one of the two lacks. */
export function compareMoments(a: string, b: string): number {
  const difference = Number.parseFloat(a) - Number.parseFloat(b);
  return a.endsWith("Z") === b.endsWith("Z") || Math.abs(difference) > ZONE_RANGE ? difference : Number.NaN;
}

const DURATION =
  /^(-)?P(?=.)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d*)?|\.\d+)S)?)?$/;

export function readDuration(text: string): string | undefined {
  const [whole, minus, ...parts] = DURATION.exec(text) ?? [];
  if (!whole) return undefined;
  const amounts = parts.map((part) => Number(part ?? 0) * (minus ? -1 : 1));
  const [years = 0, months = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = amounts;
  return `${years * 12 + months} ${days * DAY + hours * 3600 + minutes * 60 + seconds}`;
}

/** The months from which XML Schema measures durations: they are followed by the longest and the shortest ones. */
const STARTS = [
  [1696, 9],
  [1697, 2],
  [1903, 3],
  [1903, 7],
] as const;

/** NaN where the order depends on the lengths of months. */
export function compareDurations(a: string, b: string): number {
  const signs = STARTS.map(([year, month]) => {
    const end = (key: string): number => {
      const [months = 0, seconds = 0] = key.split(" ").map(Number);
      return dayNumber(year, month + months, 1) * DAY + seconds;
    };
    return Math.sign(end(a) - end(b));
  });
  return new Set(signs).size === 1 ? (signs[0] as number) : Number.NaN;
}
