import { randomUUID } from "node:crypto";
import { APPOINTMENT_REFERENCE_PREFIX, getBufferedSpan } from "@/lib/features/booking";
import { generateReference } from "@/lib/shared/text/reference";
import { toDateRange, type TimeInterval } from "@/lib/shared/time/intervals";
import { MINUTE_MS } from "@/lib/shared/time/units";
import { addQuestion, addToRowGroup } from "../import-findings";
import type { ImportParams } from "../importer";
import type { ReservationIndex } from "./reservation-index";
import type { ResolvedAppointment, SchedulingResources } from "./resolve-appointment";

interface AllocatedAppointment {
  appointment: object;
  reservations: object[];
}

const OVERBOOK_QUESTION = {
  option: "overbook",
  message:
    "Some appointments overlap another, or fall when their provider isn't working. What should happen to them?",
  input: "one" as const,
  choices: [
    { value: "yes", label: "Import them as overbooked" },
    { value: "no", label: "Skip them" },
  ],
};

/**
 * Adds reservations for the person, the provider and a room to `reservationIndex`. An overlap or closed
 * time is listed and needs `options.overbook`. Returns null if that option skips the row.
 */
export function allocateAppointment(
  { options, findings }: ImportParams,
  {
    hoursByProviderId,
    reservationIndex,
  }: SchedulingResources & { reservationIndex: ReservationIndex },
  { row: { line, values }, service, provider, startsAt, durationMinutes }: ResolvedAppointment,
  person: { id: string; name: string },
): AllocatedAppointment | null {
  const interval = { startsAt, endsAt: startsAt + durationMinutes * MINUTE_MS };
  const buffered = getBufferedSpan(startsAt, { ...service, durationMinutes });
  const room =
    service.rooms.find(
      ({ id }) => !reservationIndex.findOverlap({ ...buffered, resourceId: id }),
    ) ?? service.rooms[0];
  const spans: [{ id: string; name: string } | undefined, TimeInterval][] = [
    [person, interval],
    [provider, buffered],
    [room, buffered],
  ];
  const reservations = spans.flatMap(([resource, span]) => {
    if (!resource) return [];
    const reservation = { ...span, resourceId: resource.id, line };
    return { reservation, name: resource.name, overlap: reservationIndex.findOverlap(reservation) };
  });

  const conflict = reservations.find(({ overlap }) => overlap);
  const isClosed = !hoursByProviderId.get(provider.id)?.isWorking(interval);
  if (conflict || isClosed) {
    const otherLine = conflict?.overlap?.line;
    const detail = `${conflict?.name ?? provider.name}${otherLine ? ` (line ${otherLine})` : ""}`;
    const isSkipped = options.overbook === "no";
    addToRowGroup(
      isSkipped ? findings.skipped : findings.flagged,
      conflict ? "overlap" : "closed_time",
      line,
      detail,
    );
    if (isSkipped) return null;
    if (!options.overbook) addQuestion(findings, OVERBOOK_QUESTION);
  }

  for (const { reservation } of reservations) reservationIndex.add(reservation);
  return {
    appointment: {
      id: randomUUID(),
      reference: generateReference(APPOINTMENT_REFERENCE_PREFIX),
      personId: person.id,
      serviceId: service.id,
      providerId: provider.id,
      roomId: room?.id,
      priceMinor: service.priceMinor,
      staffNotes: values.notes,
      ...toDateRange(interval),
    },
    reservations: reservations.map(({ reservation, overlap }) => ({
      resourceId: reservation.resourceId,
      overbooked: overlap !== undefined,
      ...toDateRange(reservation),
    })),
  };
}
