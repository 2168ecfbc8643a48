import { addDays, addMonths } from "@/lib/shared/time/calendar-date";
import {
  getBookableDateRange,
  listAvailableSlots,
  type AvailableSlot,
  type SlotContext,
  type SlotSearch,
} from "./list-available-slots";

export interface MonthAvailability {
  /** YYYY-MM. */
  month: string;
  bookable: { from: string; to: string };
  slots: AvailableSlot[];
  availableDates: Set<string>;
}

/**
 * Loads `requestedMonth`, clamped to the bookable date range. Without it, loads the first month
 * that has a slot, or the current month if none has.
 */
export async function loadMonthAvailability(
  context: SlotContext,
  search: SlotSearch,
  requestedMonth?: string,
): Promise<MonthAvailability> {
  const bookable = await getBookableDateRange(context, search);
  const [firstMonth, lastMonth] = [bookable.from.slice(0, 7), bookable.to.slice(0, 7)];
  const loadMonth = async (month: string): Promise<MonthAvailability> => {
    const from = `${month}-01`;
    const to = addDays(addMonths(from, 1), -1);
    const slots = await listAvailableSlots(context, search, { from, to });
    return { month, bookable, slots, availableDates: new Set(slots.map(({ date }) => date)) };
  };
  if (requestedMonth !== undefined) {
    if (requestedMonth < firstMonth) return loadMonth(firstMonth);
    return loadMonth(requestedMonth > lastMonth ? lastMonth : requestedMonth);
  }
  const currentMonth = await loadMonth(firstMonth);
  let candidate = currentMonth;
  while (candidate.slots.length === 0 && candidate.month < lastMonth)
    candidate = await loadMonth(addMonths(`${candidate.month}-01`, 1).slice(0, 7));
  return candidate.slots.length > 0 ? candidate : currentMonth;
}
