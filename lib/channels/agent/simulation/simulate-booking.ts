import { z } from "zod";
import {
  APPOINTMENT_REFERENCE_PREFIX,
  createIntakePrompt,
  IntakeAnswersInput,
  listAvailableSlots,
  resolveIntake,
  type IntakeInput,
  listBookableServices,
  resolveSlotSearch,
  type AvailableSlot,
} from "@/lib/features/booking";
import { getSettings } from "@/lib/platform/settings/business-settings";
import type { ToolContext } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";
import { formatDisjunction } from "@/lib/shared/text/match-name";
import { addDays, getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDateTime, formatDateWithoutYear } from "@/lib/shared/time/format-time";
import { getSampleReference, type ToolSimulator } from "./simulator";

/** Lets a scenario cover a failed verification. Any other well-formed value verifies. */
const FAILING_DATE_OF_BIRTH = "1950-01-01";

/** Omits `person`, `name`, `phone` and `appointment`, with which a search reads customer records. */
const SimulatedSlotQuery = z.object({
  date: z.string(),
  time: z.string().optional(),
  service: z.string().optional(),
  provider: z.string().optional(),
});
type SimulatedSlotQuery = z.infer<typeof SimulatedSlotQuery>;

/** Lists slots as if nothing were booked, or returns an error message for the agent. */
async function listSimulatedSlots(
  context: ToolContext,
  query: SimulatedSlotQuery,
  lastDate = query.date,
): Promise<AvailableSlot[] | string> {
  const search = await resolveSlotSearch(context, query);
  if (!search.ok) return search.error.message;
  const dates = { from: query.date, to: lastDate };
  const slots = await listAvailableSlots(
    context,
    { ...search.data, ignoresResourceReservations: true },
    dates,
  );
  if (slots.length > 0) return slots;
  return `There is no free time on ${formatDateWithoutYear(query.date)}. Try another day.`;
}

function listTimes(slots: AvailableSlot[]): string[] {
  return [...new Set(slots.map(({ time }) => time))];
}

async function describeAppointment(context: ToolContext, slot: AvailableSlot): Promise<JsonObject> {
  const { service, providerIds, startsAt } = slot;
  return {
    reference: getSampleReference(APPOINTMENT_REFERENCE_PREFIX),
    status: "booked",
    service: service.name,
    provider: service.providers.find(({ id }) => id === providerIds[0])?.name,
    when: formatDateTime(startsAt, (await getSettings(context)).timeZone),
  };
}

async function getSampleServiceId(context: ToolContext): Promise<string | undefined> {
  return (await listBookableServices(context))[0]?.id;
}

/** The fictional caller's appointment: the first service's first slot, 3 to 30 days from now. */
async function findSampleAppointment(context: ToolContext): Promise<JsonObject | undefined> {
  const today = getLocalDate(context.now, (await getSettings(context)).timeZone);
  const query = { date: addDays(today, 3), service: await getSampleServiceId(context) };
  const slots = await listSimulatedSlots(context, query, addDays(today, 30));
  const slot = typeof slots === "string" ? undefined : slots[0];
  return slot && describeAppointment(context, slot);
}

/** `flag` is the reply's success field. With `answers`, the service's intake questions apply. */
async function simulateReservation(
  context: ToolContext,
  flag: string,
  query: SimulatedSlotQuery,
  answers?: IntakeInput,
): Promise<JsonObject> {
  const slots = await listSimulatedSlots(context, query);
  if (typeof slots === "string") return { [flag]: false, next_step: slots };
  const services = [...new Set(slots.map(({ service }) => service.name))];
  if (services.length > 1)
    return { [flag]: false, next_step: `Choose a service: ${formatDisjunction(services)}.` };
  const slot = slots.find(({ time }) => time === query.time?.padStart(5, "0"));
  if (!slot) return { [flag]: false, next_step: "Choose a time.", times: listTimes(slots) };
  const intake = answers && (await resolveIntake(context, slot.service, null, answers));
  const prompt = intake && createIntakePrompt(context, intake, answers)?.prompt;
  if (prompt) return { [flag]: false, next_step: prompt.message };
  return { [flag]: true, ...(await describeAppointment(context, slot)) };
}

export const bookingSimulators: Record<string, ToolSimulator> = {
  async availability(input, context) {
    const query = SimulatedSlotQuery.parse(input);
    const slots = await listSimulatedSlots(context, query);
    return typeof slots === "string"
      ? { date: query.date, times: [], next_step: slots }
      : { date: query.date, times: listTimes(slots) };
  },

  book(input, context) {
    if (input.name === undefined || input.phone === undefined)
      return { booked: false, next_step: "Give the person's full name and a phone number." };
    const answers = IntakeAnswersInput.parse(input.answers ?? {});
    return simulateReservation(context, "booked", SimulatedSlotQuery.parse(input), answers);
  },

  verify_visit({ reference, date_of_birth: dateOfBirth }) {
    if (reference === undefined && dateOfBirth === undefined)
      return { verified: false, next_step: "Give the booking reference or the date of birth." };
    return dateOfBirth === FAILING_DATE_OF_BIRTH
      ? { verified: false, next_step: "That could not be confirmed. Try once more." }
      : { verified: true };
  },

  async my_appointments(_input, context) {
    const appointment = await findSampleAppointment(context);
    return { appointments: appointment ? [appointment] : [] };
  },

  async reschedule(input, context) {
    const query = {
      ...SimulatedSlotQuery.parse(input),
      service: await getSampleServiceId(context),
    };
    return simulateReservation(context, "moved", query);
  },

  async cancel_appointment(_input, context) {
    const appointment = await findSampleAppointment(context);
    return appointment
      ? { cancelled: true, ...appointment, status: "cancelled" }
      : { cancelled: false, next_step: "You have no upcoming appointments." };
  },
};
