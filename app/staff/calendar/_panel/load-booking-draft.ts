import { z } from "zod";
import type { PageContext } from "@/app/_server/define-page";
import {
  listFrontDeskServices,
  listWeeklyStartTimes,
  loadPersonOverview,
  MAX_SERIES_LENGTH,
  previewSlot,
  selectDefaultService,
  type BookableService,
  type PersonOverview,
  type SlotPreview,
  type SlotRequest,
} from "@/lib/features/booking";
import type { Result } from "@/lib/shared/result";
import { parseSlotParams, type SlotParams } from "./panel-location";
import { resolveProviderId } from "./slot-controls";

/** The `person` parameter for a person who is added by the booking. */
export const NEW_PERSON_ID = "new";

const WeekCount = z.coerce.number().int().min(1).max(MAX_SERIES_LENGTH).catch(1);

export interface Occurrence {
  startsAt: number;
  preview: Result<SlotPreview>;
}

export interface BookingDraft {
  params: SlotParams;
  services: BookableService[];
  service: BookableService;
  /** Null for a new person, and until one is selected. */
  overview: PersonOverview | null;
  isNewPerson: boolean;
  weekCount: number;
  request: SlotRequest;
  /** Empty until a time is selected. All have one provider. */
  occurrences: Occurrence[];
}

/** Returns null if no service is bookable. */
export async function loadBookingDraft({
  context,
  query,
  business: { timeZone },
}: Pick<PageContext<"staff">, "context" | "query" | "business">): Promise<BookingDraft | null> {
  const params = parseSlotParams(query, query.book, timeZone);
  const services = await listFrontDeskServices(context);
  const service =
    services.find(({ id }) => id === query.service) ??
    (await selectDefaultService(context, {
      ...params,
      providerId: query.providerId?.length ? query.providerId : null,
    }));
  if (!service) return null;

  const selected = query.person ? await loadPersonOverview(context, query.person) : null;
  // A `q` other than the selected person's name is a new search.
  const overview = query.q === undefined || query.q === selected?.person.name ? selected : null;
  const request = {
    serviceId: service.id,
    providerId: resolveProviderId(service, query.providerId),
    roomId: service.rooms.find(({ id }) => id === params.roomId)?.id,
    durationMinutes: params.minutes ?? service.durationMinutes,
    personId: overview?.person.id ?? null,
  };
  const weekCount = WeekCount.parse(query.weeks);
  const occurrences: Occurrence[] = [];
  let { providerId } = request;
  const startTimes =
    params.startsAt === undefined ? [] : listWeeklyStartTimes(params.startsAt, weekCount, timeZone);
  for (const startsAt of startTimes) {
    const preview = await previewSlot(context, { ...request, providerId }, startsAt);
    if (preview.ok) providerId = preview.data.provider.id;
    occurrences.push({ startsAt, preview });
  }
  const isNewPerson = query.person === NEW_PERSON_ID;
  return { params, services, service, overview, isNewPerson, weekCount, request, occurrences };
}
