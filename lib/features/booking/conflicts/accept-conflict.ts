import type { AppContext, CommandContext } from "@/lib/platform/context/app-context";
import { getSettings } from "@/lib/platform/settings/business-settings";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { evaluateConflict } from "../availability/find-availability-conflict";
import { loadWorkingHours } from "../availability/load-calendars";

/** `evaluateConflict` for the stored appointment with `id`. */
export async function loadCurrentConflict(
  context: AppContext<unknown>,
  id: string,
): Promise<ReturnType<typeof evaluateConflict>> {
  const { db, now } = context;
  const { timeZone } = await getSettings(context);
  const appointment = await db.appointment.findUniqueOrThrow({
    where: { id },
    include: { provider: true, room: true },
  });
  const date = getLocalDate(appointment.startsAt.getTime(), timeZone);
  const query = { providers: [appointment.provider], from: date, to: date, timeZone };
  const {
    schedules: [schedule],
    holidays,
  } = await loadWorkingHours(db, query);
  if (!schedule) return null;
  return evaluateConflict(appointment, {
    schedule,
    holidays: holidays.map((holiday) => holiday.date),
    now,
  });
}

/** Records that staff accepted the present conflict of the appointment with `id`, whose row is locked. */
export async function acceptCurrentConflict(context: CommandContext, id: string): Promise<void> {
  const acceptedConflictKey = (await loadCurrentConflict(context, id))?.key ?? null;
  await context.db.appointment.update({ where: { id }, data: { acceptedConflictKey } });
}
