import type { BusinessSettings } from "@/lib/platform/settings/business-settings";

const NORTH_AMERICAN_ZONES = {
  "America/New_York": /^e[sd]?t$|\beastern(?: standard| daylight)? time\b|^eastern$/i,
  "America/Chicago": /^c[sd]?t$|\bcentral(?: standard| daylight)? time\b|^central$/i,
  // "MST" is omitted: Arizona uses it all year.
  "America/Denver": /^md?t$|\bmountain(?: daylight)? time\b|^mountain$/i,
  "America/Los_Angeles": /^p[sd]?t$|\bpacific(?: standard| daylight)? time\b|^pacific$/i,
};

/** Returns "UTC" or ±HH:MM if `text` is a fixed offset, such as "Z", "-0500" or "GMT+1". */
export function parseUtcOffset(text: string): string | null {
  if (/^\(?(?:z|utc|gmt)\)?$/i.test(text)) return "UTC";
  const [, sign, hours = "", minutes = "00"] =
    /^\(?(?:utc|gmt)? ?([+-])(0?\d|1[0-4])(?::?([0-5]\d))?\)?$/i.exec(text) ?? [];
  return sign ? `${sign}${hours.padStart(2, "0")}:${minutes}` : null;
}

function listAbbreviations({ timeZone, country }: BusinessSettings, now: number): string[] {
  const format = new Intl.DateTimeFormat(`en-${country}`, { timeZone, timeZoneName: "short" });
  const year = new Date(now).getUTCFullYear();
  return [0, 6].flatMap((month) =>
    format
      .formatToParts(Date.UTC(year, month))
      .flatMap(({ type, value }) => (type === "timeZoneName" ? value : [])),
  );
}

/** Returns an IANA zone. Abbreviations differ by country, so only local ones are recognized. */
export function proposeTimeZone(
  business: BusinessSettings,
  now: number,
  text: string,
): string | null {
  const name = text.replace(/^[([](.*)[)\]]$/, "$1");
  if (name === business.timeZone || listAbbreviations(business, now).includes(name.toUpperCase()))
    return business.timeZone;
  if (/^[\w-]+(?:\/[\w+-]+)+$/.test(name)) {
    try {
      return new Intl.DateTimeFormat("en-US", { timeZone: name }).resolvedOptions().timeZone;
    } catch {
      return null;
    }
  }
  if (!["US", "CA"].includes(business.country) || /australia|europe|mexico/i.test(name))
    return null;
  return (
    Object.entries(NORTH_AMERICAN_ZONES).find(([, pattern]) => pattern.test(name))?.[0] ?? null
  );
}
