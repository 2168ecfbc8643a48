import { executeCommand } from "@/lib/platform/commands/execute-command";
import { calculateVersion } from "@/lib/platform/commands/version";
import type { AppContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { withSettingsLock } from "@/lib/platform/settings/update-settings";
import { SUCCESS, toFieldFailure, type Failure, type Result } from "@/lib/shared/result";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { formatDate } from "@/lib/shared/time/format-time";
import { DailyHours, describeHours } from "@/lib/shared/time/hours";
import { listConflicts } from "../conflicts/list-conflicts";
import { holidayRemoved, holidaySaved, providerDateChanged } from "./events";
import { RESOURCE_NOT_FOUND } from "./save-resources";

/** A date that differs from the weekly hours: a holiday, or one provider's override. */
export interface ScheduleException {
  date: string;
  description: string;
  /** The length of `listConflicts` for `date`. */
  conflictCount: number;
}

/** Loads the overrides of `providerId` or, if it is undefined, the holidays, from today on. */
export async function loadScheduleExceptions(
  context: AppContext,
  providerId?: string,
): Promise<{ exceptions: ScheduleException[]; version: string }> {
  // Read first: a change between the queries then causes a conflict, not a lost update.
  const version = await getScheduleExceptionsVersion(context, providerId);
  const { db, now } = context;
  const { timeZone } = await getSettings(context);
  const where = { date: { gte: getLocalDate(now, timeZone) } };
  const orderBy = { date: "asc" } as const;
  const rows = providerId
    ? await db.dateOverride.findMany({ where: { ...where, providerId }, orderBy })
    : await db.holiday.findMany({ where, orderBy });
  const exceptions: ScheduleException[] = [];
  for (const row of rows) {
    exceptions.push({
      date: row.date,
      description: "name" in row ? row.name : describeHours(DailyHours.parse(row.hours)),
      conflictCount: (await listConflicts(context, { providerId, date: row.date })).length,
    });
  }
  return { exceptions, version };
}

/** An exception on a past `date` would have no effect and would not be listed. */
async function validateUpcomingDate(
  context: AppContext<unknown>,
  date: string,
): Promise<Failure | null> {
  if (date >= getLocalDate(context.now, (await getSettings(context)).timeZone)) return null;
  return toFieldFailure(
    "date",
    `${formatDate(date)} is in the past. Choose today or a later date.`,
  );
}

/** One version covers all overrides of `providerId` or, if it is undefined, all holidays. */
async function getScheduleExceptionsVersion(
  { db }: AppContext<unknown>,
  providerId?: string,
): Promise<string> {
  const orderBy = { date: "asc" } as const;
  return calculateVersion(
    providerId
      ? await db.dateOverride.findMany({ where: { providerId }, orderBy })
      : await db.holiday.findMany({ orderBy }),
  );
}

/** A null `name` removes the holiday. */
export function saveHoliday(
  context: RootContext,
  { date, name, version }: { date: string; name: string | null; version: string },
): Promise<Result> {
  return executeCommand(
    context,
    async (command) => {
      const failure = name === null ? null : await validateUpcomingDate(command, date);
      if (failure) return failure;
      await command.db.holiday.deleteMany({ where: { date } });
      if (name === null) {
        await emitEvent(command, holidayRemoved, { subject: date, payload: {} });
      } else {
        await command.db.holiday.createMany({ data: { date, name } });
        await emitEvent(command, holidaySaved, { subject: date, payload: { name } });
      }
      return SUCCESS;
    },
    withSettingsLock(version, getScheduleExceptionsVersion),
  );
}

interface DateOverrideInput {
  providerId: string;
  date: string;
  /** Null removes the override, and an empty array closes `date`. */
  hours: DailyHours | null;
  version: string;
}

export function saveDateOverride(
  context: RootContext,
  { providerId, date, hours, version }: DateOverrideInput,
): Promise<Result> {
  return executeCommand(
    context,
    async (command) => {
      const { db } = command;
      if (!(await db.provider.count({ where: { id: providerId } }))) return RESOURCE_NOT_FOUND;
      const failure = hours && (await validateUpcomingDate(command, date));
      if (failure) return failure;
      await db.dateOverride.deleteMany({ where: { providerId, date } });
      if (hours) await db.dateOverride.createMany({ data: { providerId, date, hours } });
      await emitEvent(command, providerDateChanged, {
        subject: providerId,
        payload: { date, hours },
      });
      return SUCCESS;
    },
    withSettingsLock(version, (command) => getScheduleExceptionsVersion(command, providerId)),
  );
}
