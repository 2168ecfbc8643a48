import { formatDateWithoutYear, formatMinuteOfDay } from "@/lib/shared/time/format-time";
import type { SlotPreference } from "./appointment-draft";
import { preferMatches } from "./match-appointments";
import {
  addMinutes,
  hasDatePreference,
  matchesDate,
  matchesTime,
  NO_DATE,
  toMinuteOfDay,
  type SlotTime,
} from "./slot-preference";

const NEAREST_SLOT_COUNT = 4;
const OFFERED_DAY_COUNT = 5;

/** The tool arguments that show the customer's choices. Without `date`, the tool asks for a day. */
export interface SlotOffer {
  input: { date?: string; time?: string; earliest_time?: string; before_time?: string };
  /** The days to offer as buttons. */
  dates: string[];
  say?: string;
}

/** Returns the free slots from `from` on. It may stop early, once `isEnough` accepts a slot. */
export type SlotLister = (
  range: { from?: string; to?: string },
  isEnough?: (slot: SlotTime) => boolean,
) => Promise<SlotTime[]>;

function listDates(slots: SlotTime[]): string[] {
  return [...new Set(slots.map(({ date }) => date))].slice(0, OFFERED_DAY_COUNT);
}

export function toTimeArguments(when: SlotPreference): SlotOffer["input"] {
  const { time, earliestTime, beforeTime } = when;
  return time === undefined ? { earliest_time: earliestTime, before_time: beforeTime } : { time };
}

function offerNearestTimes(date: string, time: string, slots: SlotTime[]): SlotOffer {
  const getDistance = (slot: SlotTime): number =>
    Math.abs(toMinuteOfDay(slot.time) - toMinuteOfDay(time));
  const times = slots
    .toSorted((one, other) => getDistance(one) - getDistance(other))
    .slice(0, NEAREST_SLOT_COUNT)
    .map((slot) => slot.time)
    .sort();
  const [first, ...others] = times;
  const last = others.at(-1);
  // A window with one slot would preview it, whereas an unavailable `time` lists it.
  if (last === undefined) return { input: { date, time }, dates: [] };
  return {
    input: { date, earliest_time: first, before_time: addMinutes(last, 1) },
    dates: [],
    say: `${formatMinuteOfDay(toMinuteOfDay(time))} isn't available on ${formatDateWithoutYear(date)}. These are the nearest times.`,
  };
}

/** Offers the days from `from` that suit the rest of `when` or, if none does, any free day. */
async function offerOtherDays(
  when: SlotPreference,
  listSlots: SlotLister,
  from?: string,
): Promise<string[]> {
  const anyDate = { ...when, ...NO_DATE };
  const isSuitable = ({ date, time }: SlotTime): boolean =>
    matchesDate(date, anyDate) && matchesTime(time, when);
  return listDates(preferMatches(await listSlots({ from }, isSuitable), isSuitable));
}

async function planSingleDate(
  date: string,
  when: SlotPreference,
  listSlots: SlotLister,
): Promise<SlotOffer> {
  const slots = await listSlots({ from: date, to: date });
  const input = { date, ...toTimeArguments(when) };
  if (slots.some(({ time }) => matchesTime(time, when))) return { input, dates: [] };
  // The tool explains why a day has no slots.
  if (slots.length === 0) return { input, dates: await offerOtherDays(when, listSlots, date) };
  if (when.time !== undefined) return offerNearestTimes(date, when.time, slots);
  const otherDates = await offerOtherDays(when, listSlots);
  return {
    input: { date },
    dates: otherDates.filter((each) => each !== date),
    say: `Nothing is free at those times on ${formatDateWithoutYear(date)}. Here is the rest of that day, or you can try another.`,
  };
}

async function planEarlierSlots(
  appointment: SlotTime,
  when: SlotPreference,
  listSlots: SlotLister,
): Promise<SlotOffer> {
  const isSuitable = ({ date, time }: SlotTime): boolean =>
    (date < appointment.date || time < appointment.time) &&
    matchesDate(date, when) &&
    matchesTime(time, when);
  const slots = await listSlots({ to: appointment.date }, isSuitable);
  const [date, ...otherDates] = listDates(slots.filter(isSuitable));
  if (date === undefined)
    return { input: {}, dates: [], say: "Nothing is free before your appointment." };
  const beforeTime = date === appointment.date ? appointment.time : when.beforeTime;
  return {
    input: { date, ...toTimeArguments({ ...when, beforeTime }) },
    dates: otherDates.filter((each) => each < appointment.date),
    say: `The first day with a free time is ${formatDateWithoutYear(date)}.`,
  };
}

/** Decides which day and times to show for `when`. `appointment` is the one being rescheduled. */
export async function planSlotSearch(
  when: SlotPreference,
  listSlots: SlotLister,
  appointment?: SlotTime,
): Promise<SlotOffer> {
  if (appointment && when.isEarlier && when.isEarliest)
    return planEarlierSlots(appointment, when, listSlots);
  const [firstDate, ...alternatives] = when.dates?.toSorted() ?? [];
  if (firstDate !== undefined && alternatives.length === 0)
    return planSingleDate(firstDate, when, listSlots);
  const timeArguments = toTimeArguments(when);
  if (!hasDatePreference(when))
    return { input: timeArguments, dates: await offerOtherDays(when, listSlots) };

  const range = { from: firstDate ?? when.fromDate, to: alternatives.at(-1) ?? when.toDate };
  const isSuitable = ({ date, time }: SlotTime): boolean =>
    matchesDate(date, when) && matchesTime(time, when);
  const dates = listDates((await listSlots(range, isSuitable)).filter(isSuitable));
  const [date, ...otherDates] = dates;
  if (date === undefined) {
    const laterDates = await offerOtherDays(when, listSlots, range.from);
    return { input: timeArguments, dates: laterDates, say: "Nothing is free then." };
  }
  // An exact time would go straight to a preview, on a day that the customer has not chosen.
  if (when.time !== undefined && otherDates.length > 0 && !when.isEarliest)
    return { input: timeArguments, dates };
  return {
    input: { date, ...timeArguments },
    dates: otherDates,
    say: `The first day with a free time is ${formatDateWithoutYear(date)}.`,
  };
}
