import { z } from "zod";
import { identifyPerson, listActorPeople } from "@/lib/features/people";
import type { AppContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { filterByNameOrId, formatDisjunction } from "@/lib/shared/text/match-name";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDate } from "@/lib/shared/time/format-time";
import {
  findChangeableAppointment,
  getDurationMinutes,
} from "../appointments/appointment-repository";
import { checkServiceAudience } from "../appointments/service-audience";
import {
  listBookableServices,
  listServiceProviders,
  searchServices,
  type BookableService,
} from "../resources/bookable-services";
import type { SlotSearch } from "./list-available-slots";

export const ANY_PROVIDER = "any";

/** Search criteria as entered. `service` and `provider` are ids or names. */
export const SlotSearchInput = z
  .object({
    date: z.string(),
    service: z.string(),
    provider: z.string(),
    person: z.string(),
    name: z.string(),
    phone: z.string(),
    /** The reference of an appointment to reschedule. It sets the service, person and provider. */
    appointment: z.string(),
  })
  .partial();
export type SlotSearchInput = z.infer<typeof SlotSearchInput>;

export async function resolveSlotSearch(
  context: AppContext,
  input: SlotSearchInput,
): Promise<Result<SlotSearch>> {
  const { timeZone } = await getSettings(context);
  if (input.date !== undefined && input.date < getLocalDate(context.now, timeZone)) {
    return toFieldFailure(
      "date",
      `${formatDate(input.date)} has passed. Choose today or a later date.`,
    );
  }
  const search =
    input.appointment === undefined
      ? await buildBookingSearch(context, input)
      : await buildRescheduleSearch(context, input.appointment);
  if (!search.ok || input.provider === undefined) return search;
  return applyProviderFilter(search.data, input.provider);
}

async function buildBookingSearch(
  context: AppContext,
  input: SlotSearchInput,
): Promise<Result<SlotSearch>> {
  const bookableServices = await listBookableServices(context);
  const services = searchServices(bookableServices, input.service ?? "");
  if (services.length === 0)
    return toFieldFailure("service", formatUnknownServiceMessage(bookableServices));

  // An unidentified caller can list slots, with a null `personId`.
  const hasAttendee =
    (input.person ?? input.name ?? input.phone) !== undefined &&
    (await listActorPeople(context)).length > 0;
  const person = hasAttendee ? await identifyPerson(context, input) : null;
  if (person?.ok === false) return person;
  const personId = person?.data.id ?? null;
  return toSuccess({ services, providerId: null, personId, exceptAppointmentId: null });
}

function formatUnknownServiceMessage(bookableServices: BookableService[]): string {
  if (bookableServices.length === 0) return "No service can be booked online yet. Please call us.";
  return `We don't have that service. Choose ${formatDisjunction(bookableServices.map(({ name }) => name))}.`;
}

async function buildRescheduleSearch(
  context: AppContext,
  reference: string,
): Promise<Result<SlotSearch>> {
  const result = await findChangeableAppointment(context, reference);
  if (!result.ok) return result;
  const appointment = result.data;
  // An appointment of an `existing_patients` service can always be rescheduled.
  const audienceError =
    appointment.service.audience === "staff" &&
    (await checkServiceAudience(context, appointment.service, appointment.personId));
  if (audienceError) return audienceError;
  const services = (await listBookableServices(context))
    .filter(({ id }) => id === appointment.serviceId)
    .map((service) => ({ ...service, durationMinutes: getDurationMinutes(appointment) }));
  const isStillOffered = listServiceProviders(services).some(
    ({ id }) => id === appointment.providerId,
  );
  return toSuccess({
    services,
    providerId: isStillOffered ? appointment.providerId : null,
    personId: appointment.personId,
    exceptAppointmentId: appointment.id,
  });
}

function applyProviderFilter(search: SlotSearch, providerQuery: string): Result<SlotSearch> {
  if (/^(any( provider|one|body)?)?$/i.test(providerQuery))
    return toSuccess({ ...search, providerId: null });
  const providers = listServiceProviders(search.services);
  const [provider, ...otherMatches] = filterByNameOrId(providers, providerQuery);
  if (provider && otherMatches.length === 0)
    return toSuccess({ ...search, providerId: provider.id });
  const names = [...providers.map(({ name }) => name), "any provider"];
  return toFieldFailure(
    "provider",
    `Choose who you would like to see: ${formatDisjunction(names)}.`,
  );
}
