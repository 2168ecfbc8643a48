import type { AppContext } from "@/lib/platform/context/app-context";
import { addDays } from "@/lib/shared/time/calendar-date";
import { listBookableServices } from "../resources/bookable-services";
import {
  getBookableDateRange,
  listAvailableSlots,
  type AvailableSlot,
} from "./list-available-slots";

const MAX_SLOTS = 3;
const SEARCH_DAYS = 14;

/** In order of preference, what the name or description of a service for an urgent visit contains. */
const URGENT_SERVICE_PATTERNS = [
  /\b(?:urgent|emergenc)/i,
  /\bpain\b/i,
  /\b(?:exam|check|consult)/i,
];

/** The earliest slots of the service that best suits an urgent visit, or else of the first service. */
export async function listEarliestUrgentSlots(context: AppContext): Promise<AvailableSlot[]> {
  const services = await listBookableServices(context);
  const [service] = [
    ...URGENT_SERVICE_PATTERNS.flatMap((pattern) =>
      services.filter(({ name, description }) => pattern.test(`${name} ${description}`)),
    ),
    ...services,
  ];
  if (!service) return [];
  const search = {
    services: [service],
    providerId: null,
    personId: null,
    exceptAppointmentId: null,
  };
  const { from } = await getBookableDateRange(context, search);
  const slots = await listAvailableSlots(context, search, { from, to: addDays(from, SEARCH_DAYS) });
  return slots.slice(0, MAX_SLOTS);
}
