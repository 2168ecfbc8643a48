import { z } from "zod";
import { withFilters } from "@/app/_components/staff/list-controls";
import { LocalPath } from "@/app/_server/local-path";
import { DurationMinutes, Instant } from "@/app/api/staff/appointments/_appointment-form";
import { getInstantAtLocalTime, getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatTime24Hour } from "@/lib/shared/time/format-time";
import { DateInput, TimeInput } from "../../_front-desk/date-schemas";
import { CALENDAR_PATH } from "../../_front-desk/paths";

/** The query parameters that belong to a panel. The others belong to the schedule. */
const PANEL_PARAMS = new Set([
  ...[
    "appointment",
    "action",
    "moveTo",
    "accountNumber",
    "book",
    "person",
    "q",
    "service",
    "weeks",
  ],
  ...["providerId", "roomId", "minutes", "day", "time", "form"],
]);

/** Empty on an appointment's own page, to which its routes return by default. */
export interface PanelLocation {
  scheduleQuery?: NodeJS.Dict<string>;
  /** The page that follows an action or closing the panel: `next`, or else the schedule. */
  returnPath?: string;
}

export function getPanelLocation(query: NodeJS.Dict<string>): Required<PanelLocation> {
  const scheduleQuery = Object.fromEntries(
    Object.entries(query).filter(([name]) => !PANEL_PARAMS.has(name)),
  );
  const returnPath = query.next
    ? LocalPath.parse(query.next)
    : withFilters(CALENDAR_PATH, scheduleQuery, {});
  return { scheduleQuery, returnPath };
}

export function buildPanelPath(
  { scheduleQuery = {} }: PanelLocation,
  params: NodeJS.Dict<string>,
): string {
  return withFilters(CALENDAR_PATH, scheduleQuery, params);
}

export interface SlotParams {
  day?: string;
  time?: string;
  /** Undefined unless both `day` and `time` are known. */
  startsAt?: number;
  minutes?: number;
  roomId?: string;
}

/** `query.day` and `query.time` override `instantText`, an ISO instant. Invalid values are ignored. */
export function parseSlotParams(
  query: NodeJS.Dict<string>,
  instantText: string | undefined,
  timeZone: string,
): SlotParams {
  const instant = Instant.pipe(z.number().max(Date.UTC(2999))).safeParse(instantText).data;
  const [instantDay, instantTime] =
    instant === undefined
      ? []
      : [getLocalDate(instant, timeZone), formatTime24Hour(instant, timeZone)];
  const day = DateInput.safeParse(query.day).data ?? instantDay;
  const time = query.time === undefined ? instantTime : TimeInput.safeParse(query.time).data;
  const minutes = DurationMinutes.safeParse(Number(query.minutes)).data;
  const params = { day, time, minutes, roomId: query.roomId?.length ? query.roomId : undefined };
  if (!day || !time) return params;
  // `instant` disambiguates a local time that repeats at a DST transition.
  const isInstantCurrent = day === instantDay && time === instantTime;
  return {
    ...params,
    startsAt: isInstantCurrent ? instant : getInstantAtLocalTime(day, time, timeZone),
  };
}
