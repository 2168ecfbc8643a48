import { withFilters } from "@/app/_components/staff/list-controls";
import { CALENDAR_PATH } from "../_front-desk/paths";
import type { ProposedSlot } from "./_grid/build-grid-model";
import { parseSlotParams } from "./_panel/panel-location";

/** The query parameters that select what the schedule shows. */
export type ScheduleParams = { date: string; view?: "week"; by?: "room"; provider?: string };

export function buildSchedulePath(
  params: ScheduleParams,
  changes: Partial<ScheduleParams> = {},
): string {
  return withFilters(CALENDAR_PATH, params, changes);
}

/** Undefined if `query` proposes no valid instant. */
export function parseProposedSlot(
  query: NodeJS.Dict<string>,
  timeZone: string,
): ProposedSlot | undefined {
  const reference = query.appointment;
  const { startsAt, minutes, roomId } = parseSlotParams(
    query,
    reference ? query.moveTo : query.book,
    timeZone,
  );
  if (startsAt === undefined) return undefined;
  const providerId = query.providerId?.length ? query.providerId : undefined;
  return { startsAt, reference, minutes, providerId, roomId };
}
