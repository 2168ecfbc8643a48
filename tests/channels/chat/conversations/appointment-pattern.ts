import { z } from "zod";

export const YEAR = 2027;

/** `date` is YYYY-MM-DD and `time` is HH:MM, in the business's time zone. */
export interface AppointmentSummary {
  person: string;
  service: string;
  date: string;
  time: string;
  provider?: string;
}

const PATTERN_SYNTAX =
  /^(?<person>[^|]+?) *\| *(?<service>[^|]+?) *\| *(?<dates>\*|\d\d-\d\d(?:\.\.\d\d-\d\d)?)(?: +(?<times>\*|\d\d:\d\d(?:-\d\d:\d\d)?))?(?: *\| *(?<provider>[^|]+))?$/;

/** Returns the inclusive bounds of `text`, which is one value, a range or `*`. */
function parseRange(text: string, separator: string, wildcardRange: string) {
  const [min, max = min] = (text === "*" ? wildcardRange : text).split(separator);
  return { min, max };
}

/** Parses `person | service | date time | provider`, where `provider` is optional. */
export const AppointmentPattern = z
  .string()
  .regex(PATTERN_SYNTAX)
  .transform((source) => {
    const { person, service, dates, times = "*", provider } = PATTERN_SYNTAX.exec(source)!.groups!;
    return {
      source,
      person,
      service,
      provider: provider as string | undefined,
      dates: parseRange(dates, "..", "01-01..12-31"),
      times: parseRange(times, "-", "00:00-24:00"),
    };
  });

export type AppointmentPattern = z.infer<typeof AppointmentPattern>;

export const ExactAppointment = AppointmentPattern.refine(
  ({ dates, times }) => dates.min === dates.max && times.min === times.max,
  "An entry of `before` needs one date and one time.",
).transform(({ person, service, dates, times, provider }): AppointmentSummary => ({
  person,
  service,
  date: `${YEAR}-${dates.min}`,
  time: times.min,
  provider,
}));

export function isSameKind(
  first: Pick<AppointmentSummary, "person" | "service">,
  second: Pick<AppointmentSummary, "person" | "service">,
) {
  return first.person === second.person && first.service === second.service;
}

export function matchesPattern(appointment: AppointmentSummary, pattern: AppointmentPattern) {
  const { date, time, provider } = appointment;
  return (
    isSameKind(appointment, pattern) &&
    date >= `${YEAR}-${pattern.dates.min}` &&
    date <= `${YEAR}-${pattern.dates.max}` &&
    time >= pattern.times.min &&
    time <= pattern.times.max &&
    (pattern.provider === undefined || pattern.provider === provider)
  );
}

/** True if `appointments` and `patterns` match one to one. */
export function matchesAllPatterns(
  appointments: AppointmentSummary[],
  patterns: AppointmentPattern[],
): boolean {
  if (appointments.length === 0) return patterns.length === 0;
  const [first, ...rest] = appointments;
  return patterns.some(
    (pattern, index) =>
      matchesPattern(first, pattern) && matchesAllPatterns(rest, patterns.toSpliced(index, 1)),
  );
}

export function formatAppointment({ person, service, date, time, provider }: AppointmentSummary) {
  return [person, service, `${date.slice(5)} ${time}`, provider].filter(Boolean).join(" | ");
}
