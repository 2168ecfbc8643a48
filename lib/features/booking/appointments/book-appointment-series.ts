import { z } from "zod";
import { getRecipientEmail, insertPerson } from "@/lib/features/people";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { deduplicateRequest } from "@/lib/platform/commands/idempotency";
import type { UserActor } from "@/lib/platform/context/actor";
import type { RootContext } from "@/lib/platform/context/app-context";
import type { DbTransaction } from "@/lib/platform/db/client";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFailure, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { addDays, getInstantAtLocalTime, getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatListDateTime, formatTime24Hour } from "@/lib/shared/time/format-time";
import { createFrontDeskContext, type FrontDeskContext } from "../booking-context";
import { appointmentSeriesBooked } from "../events";
import { bookAppointment, type BookingInput, type OfferedSlot } from "./book-appointment";
import { lockCalendar } from "./lock-calendar";

/** Half a year of weekly appointments. It bounds the time for which the calendar lock is held. */
export const MAX_SERIES_LENGTH = 26;

type SeriesSlot = Pick<OfferedSlot, "startsAt" | "overbooks" | "approvedClosure">;

interface SeriesInput extends Pick<
  BookingInput,
  "serviceId" | "providerId" | "roomId" | "durationMinutes" | "priceMinor" | "notes"
> {
  nonce: string;
  /** An existing person, or the details of one to add. */
  person: { id: string } | Parameters<typeof insertPerson>[1];
  slots: SeriesSlot[];
}

const SeriesOutput = z.object({ references: z.array(z.string()) });
type SeriesResult = Result<z.infer<typeof SeriesOutput>>;

/** Each start has the local time of `firstStartsAt`, so it is unaffected by DST transitions. */
export function listWeeklyStartTimes(
  firstStartsAt: number,
  weekCount: number,
  timeZone: string,
): number[] {
  const date = getLocalDate(firstStartsAt, timeZone);
  const time = formatTime24Hour(firstStartsAt, timeZone);
  return Array.from({ length: weekCount }, (_, index) =>
    index === 0 ? firstStartsAt : getInstantAtLocalTime(addDays(date, 7 * index), time, timeZone),
  );
}

/** Staff command. Books all of `slots` or none, and sends one email. */
export function bookAppointmentSeries(
  context: RootContext<UserActor>,
  input: SeriesInput,
): Promise<SeriesResult> {
  // Two transactions that each reserve several slots could deadlock under a shared lock.
  const isExclusive =
    input.slots.length > 1 || input.slots.some(({ overbooks }) => overbooks?.length);
  return executeCommand<UserActor, SeriesResult>(
    context,
    (transaction) => insertSeries(createFrontDeskContext(transaction), input),
    {
      idempotency: deduplicateRequest({ name: "desk_book_series", input, data: SeriesOutput }),
      lock: ({ db }) => lockCalendar(db, isExclusive ? "exclusive" : "shared"),
    },
  );
}

async function insertSeries(
  context: FrontDeskContext<DbTransaction>,
  { person, slots, ...fields }: SeriesInput,
): Promise<SeriesResult> {
  if (slots.length === 0 || slots.length > MAX_SERIES_LENGTH)
    return toFieldFailure("slots", `Choose from 1 to ${MAX_SERIES_LENGTH} dates.`);
  const personRef = "id" in person ? toSuccess(person) : await insertPerson(context, person);
  if (!personRef.ok) return personRef;
  const attendee = { id: personRef.data.id, name: "", phone: null };
  const isInSeries = slots.length > 1;
  const appointments = [];
  for (const slot of slots) {
    const result = await bookAppointment(context, { ...fields, ...slot, attendee, isInSeries });
    if (!result.ok) {
      const { timeZone } = await getSettings(context);
      const when = formatListDateTime(slot.startsAt, context.now, timeZone);
      return toFailure(result.error.code, `${when}: ${result.error.message} Nothing was booked.`);
    }
    appointments.push(result.data);
  }
  const references = appointments.map(({ reference }) => reference);
  const [first] = appointments;
  if (first && isInSeries) {
    await emitEvent(context, appointmentSeriesBooked, {
      subject: first.reference,
      payload: { references },
      snapshot: { recipientEmail: getRecipientEmail(first.person) },
    });
  }
  return toSuccess({ references });
}
