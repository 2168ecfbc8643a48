import { z } from "zod";
import type { ToolDependency } from "@/lib/runtime/tools/tool";
import type { JsonObject } from "@/lib/shared/json";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { AvailabilityOutput, type SlotView } from "./availability";
import { OfferedSlotSchema } from "./input-fields";
import { ServiceSearchOutput } from "./search-services";
import { AppointmentListOutput } from "./tool-results";

/** The write validates the service and the appointment again, so this TTL can be long. */
const CHOICE_TTL_MS = 30 * MINUTE_MS;

/** Shorter than `CHOICE_TTL_MS`, because other bookings make a slot list stale. */
const SLOT_TTL_MS = 15 * MINUTE_MS;

const ServiceItem = z.object({ id: z.string() });
const AppointmentItem = z.object({ reference: z.string() });

export const serviceDependency: ToolDependency = {
  tool: "search_services",
  when: "always",
  arguments: ({ input }) => ({ q: input.service ?? "" }),
  asks: ["/service"],
  chooser: {
    question: "Which service would you like?",
    choices: (data) =>
      ServiceSearchOutput.parse(data).services.map(({ id, name, length, price }) => ({
        label: `${name} (${length}${price ? `, ${price}` : ""})`,
        item: { id },
      })),
    // `search_services` has already filtered by `service`.
    matches: (_item, { service }) => (service === undefined ? undefined : true),
  },
  supplies: { "/service_id": (item) => ServiceItem.parse(item).id },
  ttlMs: CHOICE_TTL_MS,
};

export const appointmentDependency: ToolDependency = {
  tool: "my_appointments",
  when: "always",
  arguments: ({ input }) => ({ appointment: input.appointment }),
  asks: [],
  chooser: {
    question: "Which appointment?",
    choices: (data) =>
      AppointmentListOutput.parse(data).appointments.map((appointment) => ({
        label: `${appointment.service} for ${appointment.person}, ${appointment.when}`,
        item: { reference: appointment.reference },
      })),
    matches: (_item, { appointment }) => (appointment === undefined ? undefined : true),
  },
  supplies: { "/chosen": (item) => AppointmentItem.parse(item).reference },
  ttlMs: CHOICE_TTL_MS,
};

export const SLOT_QUESTION = "Choose a time.";

const SlotItem = z.object({ time: z.string(), slot: OfferedSlotSchema });

function toSlotItem(slotView: SlotView): z.infer<typeof SlotItem> {
  const { time, serviceId, providerId, durationMinutes } = slotView;
  const startsAt = Date.parse(slotView.startsAt);
  return { time, slot: { serviceId, providerId, durationMinutes, startsAt } };
}

/** `earliest_time` and `before_time` only exclude slots: a slot between them returns undefined. */
function matchRequestedTime(slotTime: string, input: JsonObject): boolean | undefined {
  const [time, earliest = "00:00", before = "24:00"] = [
    input.time,
    input.earliest_time,
    input.before_time,
  ].map((value) => (typeof value === "string" ? value.padStart(5, "0") : undefined));
  if (time !== undefined) return slotTime === time;
  return slotTime >= earliest && slotTime < before ? undefined : false;
}

/** `getSearchArguments` returns the `availability` arguments other than `date` and `provider`. */
export function createSlotDependency(
  getSearchArguments: (input: JsonObject) => JsonObject,
): ToolDependency {
  return {
    tool: "availability",
    when: "always",
    arguments: ({ input }) => ({
      date: input.date,
      provider: input.provider,
      ...getSearchArguments(input),
    }),
    asks: ["/date"],
    chooser: {
      question: SLOT_QUESTION,
      choices: (data) =>
        AvailabilityOutput.parse(data).slots.map((slotView) => ({
          label: slotView.label,
          item: toSlotItem(slotView),
        })),
      matches: (item, input) => matchRequestedTime(SlotItem.parse(item).time, input),
    },
    supplies: { "/slot": (item) => SlotItem.parse(item).slot },
    ttlMs: SLOT_TTL_MS,
  };
}
