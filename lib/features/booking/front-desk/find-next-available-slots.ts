import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { addDays } from "@/lib/shared/time/calendar-date";
import { listAvailableSlots, type AvailableSlot } from "../availability/list-available-slots";
import { createFrontDeskContext } from "../booking-context";
import { buildRequestSearch, type SlotRequest } from "./preview-slot";

/** Ascending, because most searches find a slot within 7 days. */
const SEARCH_RANGES_DAYS = [7, 60, 366];

/** Returns the slots of the first non-empty range in `SEARCH_RANGES_DAYS`, starting at `from`. */
export async function findNextAvailableSlots(
  staffContext: AppContext<UserActor>,
  request: SlotRequest,
  from: string,
): Promise<AvailableSlot[]> {
  const context = createFrontDeskContext(staffContext);
  const search = await buildRequestSearch(context, request);
  for (const dayCount of SEARCH_RANGES_DAYS) {
    const slots = await listAvailableSlots(context, search, { from, to: addDays(from, dayCount) });
    if (slots.length > 0) return slots;
  }
  return [];
}
