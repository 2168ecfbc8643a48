import { toSuccess } from "@/lib/shared/result";
import { toWallTimeMidnight } from "@/lib/shared/time/calendar-date";
import { DAY_MINUTES, MINUTE_MS } from "@/lib/shared/time/units";
import { getZoneClock } from "@/lib/shared/time/zone-clock";
import { addQuestion, addToRowGroup } from "../import-findings";
import { toRowFailure, type RowResult } from "../import-report";
import type { ImportParams } from "../importer";
import type { AppointmentRow } from "./appointment-fields";
import { FIRST_DATE, formatClockTime, type ClockTime } from "./parse-time-cells";
import { parseUtcOffset } from "./time-zones";
import type { ProviderHours } from "./working-hours";

const NOON_MINUTE = 12 * 60;
/** With `clock=daytime`, an earlier time is PM. */
const DAYTIME_START_MINUTE = 7 * 60;

const CLOCK_CHOICES = [
  { value: "daytime", label: "7:00 to 11:59 is AM, and 12:00 to 6:59 is PM" },
  { value: "pm", label: "They are PM" },
  { value: "24-hour", label: "The whole file is on the 24-hour clock" },
];

export interface LocalStart {
  date: string;
  time: ClockTime;
  timeZone: string;
}

/** The instant at `minutes` after midnight on the start's date. */
const toInstant = ({ date, timeZone }: LocalStart, minutes: number): number =>
  getZoneClock(timeZone).instantAt(toWallTimeMidnight(date) + minutes * MINUTE_MS);

/** The minutes after midnight that `time` can mean, ascending. */
function listCandidateMinutes({ minuteOfDay, isAmbiguous }: ClockTime): number[] {
  const morningMinute = minuteOfDay % NOON_MINUTE;
  return isAmbiguous ? [morningMinute, morningMinute + NOON_MINUTE] : [minuteOfDay];
}

export function getLatestStart(start: LocalStart): number {
  return toInstant(start, Math.max(...listCandidateMinutes(start.time)));
}

/** Returns the start instant, or null after adding the `clock` question. */
export function resolveStart(
  { options, findings }: ImportParams,
  line: number,
  start: LocalStart,
  hours: ProviderHours | undefined,
): RowResult<number | null> {
  const candidates = listCandidateMinutes(start.time);
  const findOnly = (predicate: (instant: number) => boolean | undefined): number | undefined => {
    const matches = candidates.filter((minutes) => predicate(toInstant(start, minutes)));
    return matches.length === 1 ? matches[0] : undefined;
  };
  const answerMinute = options.clock === "pm" ? NOON_MINUTE : DAYTIME_START_MINUTE;
  const minuteOfDay = start.time.isAmbiguous
    ? (findOnly((startsAt) => hours?.isWorking({ startsAt, endsAt: startsAt + 1 })) ??
      findOnly((startsAt) => hours?.isUsualTimeOfDay(startsAt)) ??
      (options.clock && candidates.find((minutes) => minutes >= answerMinute)))
    : start.time.minuteOfDay;
  if (minuteOfDay === undefined) {
    const message = `The time ${formatClockTime(start.time)} on line ${line} has no AM or PM, and working hours don't settle it. What do such times mean?`;
    addQuestion(findings, { option: "clock", message, input: "one", choices: CLOCK_CHOICES });
    return toSuccess(null);
  }
  if (minuteOfDay !== start.time.minuteOfDay)
    addToRowGroup(findings.flagged, "inferred_time", line, formatClockTime({ minuteOfDay }));
  const startsAt = toInstant(start, minuteOfDay);
  return getZoneClock(start.timeZone).wallAt(startsAt) ===
    toWallTimeMidnight(start.date) + minuteOfDay * MINUTE_MS
    ? toSuccess(startsAt)
    : toRowFailure("The clocks skip that time on that date.");
}

/** Returns the minutes from `startsAt` to the row's end time, or null if it has no usable one. */
export function resolveMinutesToEnd(
  { findings }: ImportParams,
  { line, values }: AppointmentRow,
  start: LocalStart,
  startsAt: number,
): RowResult<number | null> {
  const cell = values.endTime;
  const time = cell?.time ?? values.time?.endTime ?? values.date?.endTime;
  const end = {
    date: cell?.date && cell.date >= FIRST_DATE ? cell.date : undefined,
    timeZone: parseUtcOffset(cell?.zone ?? "") ?? start.timeZone,
  };
  const durations = (time ? listCandidateMinutes(time) : []).map(
    (minutes) =>
      (toInstant({ ...start, ...end, date: end.date ?? start.date }, minutes) - startsAt) /
      MINUTE_MS,
  );
  if (!time || durations.includes(0)) {
    if (cell) addToRowGroup(findings.ignoredCells, "endTime", line, cell.text);
    return toSuccess(null);
  }
  const duration = durations.find((minutes) => minutes > 0);
  if (duration !== undefined)
    return duration <= DAY_MINUTES
      ? toSuccess(duration)
      : toRowFailure("The end time is over 24 hours after the start.");
  // An end with no date can be on the next day, as in 11:30 PM to 12:30 AM.
  const overnightMinutes =
    (toInstant(start, Math.min(...listCandidateMinutes(time)) + DAY_MINUTES) - startsAt) /
    MINUTE_MS;
  return end.date === undefined && overnightMinutes < NOON_MINUTE
    ? toSuccess(overnightMinutes)
    : toRowFailure("The end time is before the start.");
}

/** Returns the row's `durationMinutes` in minutes, given the unit that `columnName` states. */
export function resolveStatedMinutes(
  { findings }: ImportParams,
  { line, values: { durationMinutes: value } }: AppointmentRow,
  columnName: string,
): number | null {
  if (value === null) return null;
  // Above 12, a value in a column of hours was written with its own unit, as in "0:45".
  const isHours = /\b(?:hours?|hrs?|h)\b/i.test(columnName) && value <= 12;
  // OpenEMR's pc_duration is in seconds.
  const isSeconds = /\bsec|^pc.?duration$/i.test(columnName);
  const minutes = isHours ? value * 60 : isSeconds ? value / 60 : value;
  // A small fraction, such as 1.5, probably means hours.
  if (minutes <= DAY_MINUTES && (minutes >= 5 || Number.isInteger(minutes)))
    return Math.round(minutes);
  addToRowGroup(findings.ignoredCells, "durationMinutes", line, String(value));
  return null;
}
