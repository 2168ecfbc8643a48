import { z } from "zod";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import { deduplicateRequest } from "@/lib/platform/commands/idempotency";
import type { UserActor } from "@/lib/platform/context/actor";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { emitEvent } from "@/lib/platform/events/domain-event";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { toFailure, toFieldFailure, toSuccess, type Result } from "@/lib/shared/result";
import { addDays, getInstantAtLocalTime, getStartOfDay } from "@/lib/shared/time/calendar-date";
import { toDateRange, type TimeInterval } from "@/lib/shared/time/intervals";
import { timeOffAdded, timeOffRemoved } from "../events";
import { findTimeOff, type ProviderTimeOff } from "./list-time-off";

/** Dates and times are in the business's time zone. Without times, it covers whole days. */
interface TimeOffInput {
  nonce: string;
  providerId: string;
  firstDate: string;
  startTime?: string;
  /** Defaults to `firstDate`. */
  lastDate?: string;
  endTime?: string;
}

const TimeOffKey = z.object({ id: z.string() });
type TimeOffResult = Result<z.infer<typeof TimeOffKey>>;

function parseTimeOffInterval(
  { firstDate, startTime = "00:00", lastDate = firstDate, endTime }: TimeOffInput,
  timeZone: string,
): TimeInterval {
  return {
    startsAt: getInstantAtLocalTime(firstDate, startTime, timeZone),
    endsAt: endTime
      ? getInstantAtLocalTime(lastDate, endTime, timeZone)
      : getStartOfDay(addDays(lastDate, 1), timeZone),
  };
}

function emitTimeOffEvent(
  context: CommandContext,
  type: typeof timeOffAdded,
  { id, provider, startsAt, endsAt }: ProviderTimeOff,
): Promise<void> {
  return emitEvent(context, type, {
    subject: id,
    payload: {
      provider: provider.name,
      startsAt: startsAt.toISOString(),
      endsAt: endsAt.toISOString(),
    },
  });
}

/** Appointments in the interval stay booked; `listConflicts` lists them. */
export function addTimeOff(
  context: RootContext<UserActor>,
  input: TimeOffInput,
): Promise<TimeOffResult> {
  const { providerId } = input;
  const request = { name: "desk_add_time_off", input: ["", input], data: TimeOffKey };
  return executeCommand(
    context,
    async (transaction): Promise<TimeOffResult> => {
      const { db, now } = transaction;
      const interval = parseTimeOffInterval(input, (await getSettings(transaction)).timeZone);
      if (interval.endsAt <= interval.startsAt)
        return toFieldFailure("lastDate", "It must end after it starts.");
      if (interval.endsAt <= now) return toFieldFailure("firstDate", "That time has passed.");
      if ((await db.provider.count({ where: { id: providerId } })) === 0)
        return toFieldFailure("providerId", "Choose a provider.");
      const timeOff = await db.timeOff.create({
        data: { providerId, ...toDateRange(interval) },
        include: { provider: true },
      });
      await emitTimeOffEvent(transaction, timeOffAdded, timeOff);
      return toSuccess({ id: timeOff.id });
    },
    { idempotency: deduplicateRequest(request) },
  );
}

export function removeTimeOff(
  context: RootContext<UserActor>,
  id: string,
  input: { nonce: string },
): Promise<TimeOffResult> {
  const request = { name: "desk_remove_time_off", input: [id, input], data: TimeOffKey };
  return executeCommand(
    context,
    async (transaction): Promise<TimeOffResult> => {
      const timeOff = await findTimeOff(transaction, id);
      const { count } = await transaction.db.timeOff.deleteMany({ where: { id } });
      if (!timeOff || count === 0)
        return toFailure("NOT_FOUND", "That time off has already been removed.");
      await emitTimeOffEvent(transaction, timeOffRemoved, timeOff);
      return toSuccess({ id });
    },
    { idempotency: deduplicateRequest(request) },
  );
}
