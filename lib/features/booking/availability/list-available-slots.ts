import { getSettings } from "@/lib/platform/settings/business-settings";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { DAY_MINUTES } from "@/lib/shared/time/units";
import type { BookingContext } from "../booking-context";
import { listServiceProviders, type BookableService } from "../resources/bookable-services";
import { findSlots, getLastBookableDate, type Slot, type SlotRules } from "./find-slots";
import { loadCalendars, type ResourceCalendars } from "./load-calendars";

/** Slots do not depend on the actor, so a visitor without a session can list them. */
export type SlotContext = Omit<BookingContext, "actor"> & { actor: unknown };

/** Search criteria, with names resolved to records and ids. */
export interface SlotSearch {
  services: BookableService[];
  /** Null means any provider. */
  providerId: string | null;
  personId: string | null;
  exceptAppointmentId: string | null;
  /** Ignores provider and room reservations, to find slots that can be overbooked. */
  ignoresResourceReservations?: boolean;
  /** "outside_hours" ignores working hours and holidays. "time_off" also ignores time off. */
  ignoredClosure?: Closure;
}

/** The reasons that a provider is not working. The front desk can override each. */
export const CLOSURES = ["outside_hours", "time_off"] as const;
export type Closure = (typeof CLOSURES)[number];

/** Each window spans two days, so that an appointment can cross midnight. */
const UNRESTRICTED_HOURS = [1, 2, 3, 4, 5, 6, 7].map((weekday) => ({
  weekday,
  startMinute: 0,
  endMinute: 2 * DAY_MINUTES,
}));

function removeClosure(calendars: ResourceCalendars, closure?: Closure): ResourceCalendars {
  if (!closure) return calendars;
  const schedules = calendars.schedules.map((schedule) => ({
    ...schedule,
    weeklyHours: UNRESTRICTED_HOURS,
    overrides: [],
    timeOff: closure === "time_off" ? [] : schedule.timeOff,
  }));
  return { ...calendars, schedules, holidays: [] };
}

export interface AvailableSlot extends Slot {
  service: BookableService;
}

/**
 * Disables notice and horizon for staff. The 10-year `horizonDays` only rejects a mistyped year.
 */
const FRONT_DESK_RULES = { noticeMinutes: 0, horizonDays: 3653 };

/** A time entered by staff can be any minute, including earlier today for a walk-in. */
const MANUAL_TIME_RULES = { stepMinutes: 1, noticeMinutes: -2 * DAY_MINUTES };

function getSlotRules({ isFrontDesk }: SlotContext, service: BookableService): SlotRules {
  return isFrontDesk ? { ...service, ...FRONT_DESK_RULES } : service;
}

/** The range from today to the last bookable date of any of `services`. */
export async function getBookableDateRange(
  context: SlotContext,
  { services }: SlotSearch,
): Promise<{ from: string; to: string }> {
  const { timeZone } = await getSettings(context);
  const from = getLocalDate(context.now, timeZone);
  const lastDates = services.map((service) =>
    getLastBookableDate(getSlotRules(context, service), timeZone, context.now),
  );
  return { from, to: lastDates.sort().at(-1) ?? from };
}

/** Returns the slots within `dates`, ordered by `startsAt`. Listings and writes both use it. */
export async function listAvailableSlots(
  context: SlotContext,
  search: SlotSearch,
  dates: { from: string; to: string },
  ruleOverrides: Partial<SlotRules> = {},
): Promise<AvailableSlot[]> {
  const { timeZone } = await getSettings(context);
  const bookableDates = await getBookableDateRange(context, search);
  const from = dates.from > bookableDates.from ? dates.from : bookableDates.from;
  const to = dates.to < bookableDates.to ? dates.to : bookableDates.to;
  if (from > to) return [];

  const providers = listServiceProviders(search.services).filter(
    ({ id }) => search.providerId === null || id === search.providerId,
  );
  const range = { from, to, timeZone };
  const roomIds = search.services.flatMap(({ rooms }) => rooms.map(({ id }) => id));
  const calendars = removeClosure(
    await loadCalendars(context.db, { ...search, providers, roomIds, ...range }),
    search.ignoredClosure,
  );
  return search.services
    .flatMap((service) => {
      const schedules = calendars.schedules.filter(({ providerId }) =>
        service.providers.some(({ id }) => id === providerId),
      );
      const rooms = calendars.rooms.filter(({ roomId }) =>
        service.rooms.some(({ id }) => id === roomId),
      );
      const rules = { ...getSlotRules(context, service), ...ruleOverrides };
      const query = { ...calendars, rules, schedules, rooms, ...range, now: context.now };
      return findSlots(query).map((slot) => ({ ...slot, service }));
    })
    .sort((a, b) => a.startsAt - b.startsAt);
}

export async function findAvailableSlot(
  context: SlotContext,
  search: SlotSearch,
  startsAt: number,
): Promise<AvailableSlot | undefined> {
  const date = getLocalDate(startsAt, (await getSettings(context)).timeZone);
  const ruleOverrides = context.isFrontDesk ? MANUAL_TIME_RULES : {};
  const slots = await listAvailableSlots(context, search, { from: date, to: date }, ruleOverrides);
  return slots.find((slot) => slot.startsAt === startsAt);
}
