import { z } from "zod";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { defineReadTool } from "@/lib/runtime/tools/define-tool";
import type { ToolContext } from "@/lib/runtime/tools/tool";
import { formatDateWithoutYear } from "@/lib/shared/time/format-time";
import {
  getBookableDateRange,
  listAvailableSlots,
  type AvailableSlot,
  type SlotSearch,
} from "../availability/list-available-slots";
import { resolveSlotSearch } from "../availability/resolve-slot-search";
import { bookingFields } from "./input-fields";
import { toBookingToolFailure } from "./tool-results";

const SlotView = z.object({
  startsAt: z.string(),
  time: z.string(),
  label: z.string(),
  service: z.string(),
  serviceId: z.string(),
  durationMinutes: z.number(),
  /** Null means any provider. */
  providerId: z.string().nullable(),
  providers: z.array(z.string()),
});
export type SlotView = z.infer<typeof SlotView>;

export const AvailabilityOutput = z.object({ date: z.string(), slots: z.array(SlotView) });

function toSlotView(slot: AvailableSlot, { providerId }: SlotSearch): SlotView {
  const { service, time, label, providerIds } = slot;
  return {
    startsAt: new Date(slot.startsAt).toISOString(),
    time,
    label,
    service: service.name,
    serviceId: service.id,
    durationMinutes: service.durationMinutes,
    providerId,
    providers: service.providers
      .filter(({ id }) => providerIds.includes(id))
      .map(({ name }) => name),
  };
}

async function describeNoAvailability(
  context: ToolContext,
  search: SlotSearch,
  date: string,
): Promise<string> {
  const { to } = await getBookableDateRange(context, search);
  if (date > to) return `We take bookings up to ${formatDateWithoutYear(to)}.`;
  const [nextSlot] = await listAvailableSlots(context, search, { from: date, to });
  const suggestion = nextSlot
    ? `The next day with one is ${formatDateWithoutYear(nextSlot.date)}.`
    : "Try an earlier day.";
  return `There is no free time on ${formatDateWithoutYear(date)}. ${suggestion}`;
}

export const availabilityTool = defineReadTool({
  id: "availability",
  title: "Free times",
  description: "List the free times on a date, for one service or for all.",
  input: z.strictObject({
    date: bookingFields.date,
    service: bookingFields.service.optional(),
    provider: bookingFields.provider.optional(),
    person: bookingFields.person.optional(),
    name: bookingFields.name.optional(),
    appointment: bookingFields.appointment.optional(),
  }),
  spoken: {
    shorten(data) {
      const { date, slots } = AvailabilityOutput.parse(data);
      return { date, times: [...new Set(slots.map(({ time }) => time))] };
    },
  },
  async run(input, context) {
    const result = await resolveSlotSearch(context, input);
    if (!result.ok) return toBookingToolFailure(result);
    const search = result.data;
    const { date } = input;
    const slots = await listAvailableSlots(context, search, { from: date, to: date });
    const { timeZone } = await getSettings(context);
    return {
      ok: true,
      data: { date, timeZone, slots: slots.map((slot) => toSlotView(slot, search)) },
      message: slots.length === 0 ? await describeNoAvailability(context, search, date) : undefined,
    };
  },
});
