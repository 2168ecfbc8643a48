import type { Provider, Room, Service } from "@/lib/platform/db/generated/client";
import { toSuccess } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { addToRowGroup, type Choice } from "../import-findings";
import { toRowFailure, type RowResult } from "../import-report";
import type { ImportLayout, ImportParams } from "../importer";
import type { AppointmentRow } from "./appointment-fields";
import { FIRST_DATE } from "./parse-time-cells";
import {
  BOOK_TARGET,
  isBlockLabel,
  isCompatibleName,
  proposeProviderTarget,
  proposeServiceTarget,
  proposeStatusTarget,
} from "./propose-targets";
import {
  getLatestStart,
  resolveMinutesToEnd,
  resolveStart,
  resolveStatedMinutes,
  type LocalStart,
} from "./resolve-times";
import { parseUtcOffset, proposeTimeZone } from "./time-zones";
import { createValueMapper, SKIP_CHOICE, SKIP_TARGET, type ValueMapper } from "./value-mapper";
import type { ProviderHours } from "./working-hours";

type ServiceWithRooms = Service & { rooms: Room[] };

export interface SchedulingResources {
  services: ServiceWithRooms[];
  providers: Provider[];
  hoursByProviderId: Map<string, ProviderHours>;
}

/** A row that describes a future, active appointment. */
export interface ResolvedAppointment {
  row: AppointmentRow;
  service: ServiceWithRooms;
  provider: Provider;
  startsAt: number;
  durationMinutes: number;
}

/** "canceled" and "skipped" rows are in `findings.skipped`. A "pending" row awaits an answer. */
type RowResolution = ResolvedAppointment | "canceled" | "skipped" | "pending";

const toChoices = (records: { id: string; name: string }[]): Choice[] => [
  ...records.map(({ id, name }) => ({ value: id, label: name })),
  SKIP_CHOICE,
];

function createValueMappers(
  params: ImportParams,
  { services, providers }: SchedulingResources,
  now: number,
): Record<"status" | "provider" | "service" | "timeZone", ValueMapper> {
  const timeZones = new Set([
    params.business.timeZone,
    "UTC",
    ...Intl.supportedValuesOf("timeZone"),
  ]);
  return {
    status: createValueMapper(params, {
      field: "status",
      label: "Status",
      choices: [{ value: BOOK_TARGET, label: "Booked" }, SKIP_CHOICE],
      proposeTarget: proposeStatusTarget,
    }),
    provider: createValueMapper(params, {
      field: "provider",
      label: "Provider",
      choices: toChoices(providers),
      proposeTarget: (text) => proposeProviderTarget(providers, text),
      // "Ana Rivera" and "Luis Rivera" each match "Dr. Rivera", but only one of them can be right.
      isConflict: (text, otherText) => !isCompatibleName(text, otherText),
    }),
    service: createValueMapper(params, {
      field: "service",
      label: "Service",
      choices: toChoices(services),
      proposeTarget: (text) => proposeServiceTarget(services, text),
    }),
    timeZone: createValueMapper(params, {
      field: "timeZone",
      label: "Time zone",
      choices: [...timeZones].map((value) => ({ value, label: value })),
      proposeTarget: (text) => proposeTimeZone(params.business, now, text),
    }),
  };
}

/** Returns a function that resolves a row. `is24Hour` is true if the file is known to use that clock. */
export function createAppointmentResolver(
  params: ImportParams,
  { header, columns }: ImportLayout,
  resources: SchedulingResources,
  now: number,
): (row: AppointmentRow, is24Hour: boolean) => RowResult<RowResolution> {
  const { business, findings } = params;
  const mappers = createValueMappers(params, resources, now);
  const today = getLocalDate(now, business.timeZone);
  const getColumnName = (field: string): string => header[(columns[field] ?? 0) - 1] ?? "";
  // As in "Start (UTC)" or "Time (EST)".
  const headerZone = ["time", "date"]
    .map((field) => /[([]([^)\]]+)[)\]]/.exec(getColumnName(field))?.[1] ?? "")
    .find(
      (text) =>
        parseUtcOffset(text) ?? proposeTimeZone(business, now, text) ?? /^[A-Z]{1,3}T$/.test(text),
    );

  return (row, is24Hour) => {
    const { line, values } = row;
    const skipRow = (
      reason: string,
      detail: string | null | undefined,
    ): RowResult<RowResolution> => {
      addToRowGroup(findings.skipped, reason, line, detail ?? "");
      return toSuccess(reason === "canceled" ? "canceled" : "skipped");
    };
    const date = values.date?.date;
    const timeCell = values.time ?? values.date;
    const dateInTime = values.time?.date;
    if (date && dateInTime && dateInTime !== date && dateInTime >= FIRST_DATE)
      return toRowFailure(
        "Date and Time are on different days. Choose the column of the appointment's date (column.date=its name).",
      );
    const time =
      timeCell?.time && (is24Hour ? { ...timeCell.time, isAmbiguous: false } : timeCell.time);
    const zoneText = timeCell?.zone ?? values.timeZone ?? headerZone;
    const offset = zoneText === undefined ? business.timeZone : parseUtcOffset(zoneText);
    const timeZone = offset ?? mappers.timeZone.getTarget(zoneText ?? null);
    const start: LocalStart | null = date && time && timeZone ? { date, time, timeZone } : null;
    if (start ? getLatestStart(start) <= now : date && date < today)
      return skipRow("past", values.date?.text);

    const service = resources.services.find(
      ({ id }) => id === mappers.service.getTarget(values.service),
    );
    const provider = resources.providers.find(
      ({ id }) => id === mappers.provider.getTarget(values.provider),
    );
    if (values.isCanceled || values.isDeleted || values.isArchived)
      return skipRow("canceled", values.status);
    const name = values.fullName ?? [values.firstName, values.lastName].join(" ");
    if (values.isBreak || (isBlockLabel(name) && (!service || /lunch|blocked|meeting/i.test(name))))
      return skipRow("break", values.service ?? name);

    // A row that one value skips needs no answer for its other values.
    const mappedFields = (["status", "provider", "service"] as const).filter(
      (field) => field !== "status" || values.status !== null,
    );
    const skipField = mappedFields.find(
      (field) => mappers[field].getTarget(values[field]) === SKIP_TARGET,
    );
    const [limitMessage] = [
      ...(skipField ? [skipField] : mappedFields).map((field) =>
        mappers[field].countValue(values[field]),
      ),
      skipField || offset ? undefined : mappers.timeZone.countValue(zoneText ?? null),
    ].filter(Boolean);
    if (limitMessage) return toRowFailure(limitMessage);
    if (skipField) {
      const reason = skipField === "status" ? "canceled" : `skipped_${skipField}`;
      return skipRow(isBlockLabel(values[skipField]) ? "break" : reason, values[skipField]);
    }

    const isStatusPending =
      values.status !== null && mappers.status.getTarget(values.status) === null;
    if (!service || !provider || isStatusPending || !timeZone) return toSuccess("pending");
    if (!start) return toRowFailure(describeInvalidStart(row));

    const startResult = resolveStart(
      params,
      line,
      start,
      resources.hoursByProviderId.get(provider.id),
    );
    if (!startResult.ok) return startResult;
    const startsAt = startResult.data;
    if (startsAt === null) return toSuccess("pending");
    if (startsAt <= now) return skipRow("past", values.date?.text);
    const minutesToEnd = resolveMinutesToEnd(params, row, start, startsAt);
    if (!minutesToEnd.ok) return minutesToEnd;
    const statedMinutes = resolveStatedMinutes(params, row, getColumnName("durationMinutes"));
    const durationMinutes = minutesToEnd.data ?? statedMinutes ?? service.durationMinutes;
    if (statedMinutes !== null && statedMinutes !== durationMinutes)
      addToRowGroup(findings.flagged, "duration_mismatch", line, String(statedMinutes));
    return toSuccess({ row, service, provider, startsAt, durationMinutes });
  };
}

function describeInvalidStart({ values: { date, time } }: AppointmentRow): string {
  if (!date) return "Date is empty.";
  if (!date.date)
    return `Date "${date.text.slice(0, 60).toWellFormed()}" is not a date, such as 2026-10-15.`;
  return time && time.text !== date.text
    ? `Time "${time.text.slice(0, 60).toWellFormed()}" is not a time, such as 9:30 AM or 14:00.`
    : "There is no time.";
}
