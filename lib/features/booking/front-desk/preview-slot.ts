import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import type { Provider, Room } from "@/lib/platform/db/generated/client";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFailure, toSuccess, type Result } from "@/lib/shared/result";
import { getLocalDate, getStartOfDay } from "@/lib/shared/time/calendar-date";
import type { Appointment } from "../appointments/appointment-repository";
import { buildSlotSearch, type OfferedSlot } from "../appointments/book-appointment";
import { prioritizeRoom } from "../appointments/save-appointment-changes";
import { findSlotAllocation, type SlotAllocation } from "../availability/find-slot-allocation";
import type { SlotSearch } from "../availability/list-available-slots";
import { createFrontDeskContext, type FrontDeskContext } from "../booking-context";

/** What staff are about to book or change, apart from its start. */
export interface SlotRequest extends Pick<
  OfferedSlot,
  "serviceId" | "providerId" | "roomId" | "durationMinutes"
> {
  personId: string | null;
  /** The appointment being changed, whose reservations are ignored. */
  appointment?: Appointment;
}

/** The resources that a write would reserve, and the conflicts that staff must approve. */
export interface SlotPreview extends Pick<SlotAllocation, "overlaps" | "closure"> {
  provider: Provider;
  room?: Room;
  hasConflict: boolean;
}

export function buildRequestSearch(
  context: FrontDeskContext,
  request: SlotRequest,
): Promise<SlotSearch> {
  return buildSlotSearch(context, request, request.personId, request.appointment?.id ?? null);
}

/** Returns `SLOT_LOST` with the reason if no approval would allow `startsAt`. */
export async function previewSlot(
  staffContext: AppContext<UserActor>,
  request: SlotRequest,
  startsAt: number,
): Promise<Result<SlotPreview>> {
  const context = createFrontDeskContext(staffContext);
  const search = await buildRequestSearch(context, request);
  const allocation = await findSlotAllocation(context, search, startsAt);
  const slot =
    allocation && prioritizeRoom(allocation.availableSlot, request.appointment?.roomId ?? null);
  const provider = slot?.service.providers.find(({ id }) => id === slot.providerIds[0]);
  if (!allocation || !provider)
    return toFailure("SLOT_LOST", await describeUnavailableSlot(context, search, startsAt));
  const { overlaps, closure } = allocation;
  const room = slot?.service.rooms.find(({ id }) => id === slot.roomIds?.[0]);
  const hasConflict = overlaps.length > 0 || closure !== undefined;
  return toSuccess({ provider, room, overlaps, closure, hasConflict });
}

async function describeUnavailableSlot(
  context: FrontDeskContext,
  search: SlotSearch,
  startsAt: number,
): Promise<string> {
  const [service] = search.services;
  if (!service) return "That service is no longer offered.";
  if (search.providerId !== null && !service.providers.some(({ id }) => id === search.providerId))
    return `That provider does not offer ${service.name}.`;
  const { timeZone } = await getSettings(context);
  if (startsAt < getStartOfDay(getLocalDate(context.now, timeZone), timeZone))
    return "That day has passed.";
  return (await findSlotAllocation(context, { ...search, personId: null }, startsAt))
    ? "This person already has an appointment then."
    : "That time can't be booked. Check the date and the time.";
}
