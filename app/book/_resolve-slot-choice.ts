import {
  ANY_PROVIDER,
  listAvailableSlots,
  listBookableServices,
  type AvailableSlot,
  type BookableService,
} from "@/lib/features/booking";
import { listActorPeople, type Person } from "@/lib/features/people";
import type { UserActor } from "@/lib/platform/context/actor";
import type { AppContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import type { SlotChoice } from "./_booking-draft";

const NEAREST_SLOT_COUNT = 6;
const NEAREST_RANGE_DAYS = 14;

export interface ResolvedSlotChoice {
  service: BookableService;
  /** Undefined for a visitor, and for a `person` who is not on the actor's login. */
  person: Person | undefined;
  isAvailable: boolean;
  /** In time order. Empty if `isAvailable`. */
  nearestSlots: AvailableSlot[];
}

/** Returns null if `choice.service` is not bookable. */
export async function resolveSlotChoice(
  context: AppContext<UserActor | null>,
  choice: SlotChoice,
): Promise<ResolvedSlotChoice | null> {
  const { actor, now } = context;
  const service = (await listBookableServices(context)).find(({ id }) => id === choice.service);
  if (!service) return null;
  const people = actor ? await listActorPeople({ ...context, actor }) : [];
  const person = choice.person ? people.find(({ id }) => id === choice.person) : people[0];
  const search = {
    services: [service],
    providerId: choice.provider === ANY_PROVIDER ? null : (choice.provider ?? null),
    personId: person?.id ?? null,
    exceptAppointmentId: null,
  };
  const startsAt = Date.parse(choice.start);
  const date = getLocalDate(Math.max(startsAt, now), (await getSettings(context)).timeZone);
  const daySlots = await listAvailableSlots(context, search, { from: date, to: date });
  if (daySlots.some((slot) => slot.startsAt === startsAt))
    return { service, person, isAvailable: true, nearestSlots: [] };

  const dates = { from: addDays(date, -NEAREST_RANGE_DAYS), to: addDays(date, NEAREST_RANGE_DAYS) };
  const nearestSlots = (await listAvailableSlots(context, search, dates))
    .toSorted((a, b) => Math.abs(a.startsAt - startsAt) - Math.abs(b.startsAt - startsAt))
    .slice(0, NEAREST_SLOT_COUNT)
    .toSorted((a, b) => a.startsAt - b.startsAt);
  return { service, person, isAvailable: false, nearestSlots };
}
