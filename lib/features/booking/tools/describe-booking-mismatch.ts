import type { AppContext } from "@/lib/platform/context/app-context";
import type { Json, JsonObject } from "@/lib/shared/json";
import { resolveSlotSearch } from "../availability/resolve-slot-search";
import { listServiceProviders } from "../resources/bookable-services";
import { extractAppointment } from "./voice-options";

/**
 * A repeated `book` call replays the first result, `data`. Returns a message for the caller if
 * `requestedInput` names a different service or provider, or else null.
 */
export async function describeBookingMismatch(
  context: AppContext,
  requestedInput: JsonObject,
  data: Json,
): Promise<string | null> {
  const { service, provider, reference, when } = extractAppointment(data);
  const searchInput = {
    service: typeof requestedInput.service === "string" ? requestedInput.service : service,
    provider: typeof requestedInput.provider === "string" ? requestedInput.provider : undefined,
  };
  if (searchInput.service === service && (searchInput.provider ?? provider) === provider)
    return null;
  const search = await resolveSlotSearch(context, searchInput);
  const isSameBooking =
    search.ok &&
    search.data.services.some(({ name }) => name === service) &&
    (search.data.providerId === null ||
      listServiceProviders(search.data.services).some(
        ({ id, name }) => id === search.data.providerId && name === provider,
      ));
  return isSameBooking
    ? null
    : `Nothing new was booked. The existing booking stands: ${service} with ${provider} on ${when}, ${reference}. For another provider use reschedule. For another service use cancel_appointment, then book again.`;
}
