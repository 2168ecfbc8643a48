import { z } from "zod";
import { getRecipientEmail } from "@/lib/features/people";
import { executeCommand } from "@/lib/platform/commands/execute-command";
import type { CommandContext, RootContext } from "@/lib/platform/context/app-context";
import { buildPublishedSql } from "@/lib/platform/db/import-visibility";
import { sendNotification } from "@/lib/platform/notifications/send-notification";
import { defineNotification } from "@/lib/platform/notifications/template";
import { readSettings } from "@/lib/platform/settings/business-settings";
import { toSuccess, type Result } from "@/lib/shared/result";
import { HOUR_MS } from "@/lib/shared/time/units";
import {
  APPOINTMENT_INCLUDE,
  validateAppointmentChangeable,
} from "../appointments/appointment-repository";
import { getAppointmentPath, toAppointmentSummary } from "../appointments/appointment-summary";
import { appointmentEmail, buildAppointmentEmailFields } from "./appointment-email";
import { seriesEmail } from "./series-email";

const AppointmentReminderPayload = z.object({
  reference: z.string(),
  revision: z.number(),
  /** In epoch milliseconds. A job without it is sent only if `revision` is unchanged. */
  startsAt: z.number().optional(),
});

const appointmentReminder = defineNotification({
  name: "appointment_reminder",
  category: "appointment_reminder",
  payload: AppointmentReminderPayload,
  async render({ reference, revision, startsAt }, { db, now, business, portalUrl }) {
    // The appointment may have been canceled, rescheduled or started since the job was queued.
    const appointment = await db.appointment.findFirst({
      where: {
        reference,
        status: "booked",
        startsAt: { gt: new Date(now) },
        AND: startsAt === undefined ? { revision } : { startsAt: new Date(startsAt) },
      },
      include: APPOINTMENT_INCLUDE,
    });
    const to = appointment && getRecipientEmail(appointment.person);
    if (!to || business.reminderHours === 0) return null;
    const optOut = { email: to, allowsAppointmentReminders: false };
    if (await db.user.count({ where: optOut })) return null;
    const heading = "A reminder of your appointment";
    return {
      to,
      subject: `${heading}: ${business.name}`,
      heading,
      paragraphs: ["We look forward to seeing you. If you can't come, please let us know."],
      facts: buildAppointmentEmailFields(toAppointmentSummary(appointment), business.timeZone),
      action: {
        label: validateAppointmentChangeable(appointment, now)
          ? "View appointment"
          : "View, reschedule or cancel",
        url: portalUrl + getAppointmentPath(reference),
      },
    };
  },
});

export const bookingNotifications = [appointmentEmail, appointmentReminder, seriesEmail];

/** The maximum number of reminders queued in one transaction. */
const BATCH_SIZE = 500;

/**
 * A periodic job, so that imported appointments are covered too. It skips those that were created or
 * rescheduled within `reminderHours` of `startsAt`. `SKIP LOCKED` makes concurrent runs safe.
 */
export async function enqueueAppointmentReminders(context: RootContext): Promise<void> {
  const { reminderHours } = await readSettings(context.db);
  if (reminderHours === 0) return;
  let batch: Result<number>;
  do {
    batch = await executeCommand(context, (transaction) =>
      enqueueReminderBatch(transaction, reminderHours),
    );
  } while (batch.ok && batch.data === BATCH_SIZE);
}

/** Returns the number of reminders that it queued. */
async function enqueueReminderBatch(
  context: CommandContext,
  reminderHours: number,
): Promise<Result<number>> {
  const { db, now } = context;
  const rows = await db.$queryRaw<{ reference: string; revision: number; startsAt: Date }[]>`
      UPDATE "Appointment" SET "remindedAt" = ${new Date(now)} WHERE id = ANY(ARRAY(
        SELECT a.id FROM "Appointment" a JOIN "Person" p ON p.id = a."personId"
        WHERE "startsAt" > ${new Date(now)} AND "startsAt" <= ${new Date(now + reminderHours * HOUR_MS)}
          AND status = 'booked' AND "remindedAt" IS NULL AND p.email IS NOT NULL AND NOT p."isUnlinked"
          AND ${buildPublishedSql("a")}
          AND coalesce("rescheduledAt", a."createdAt") < "startsAt" - make_interval(hours => ${reminderHours}::int)
        ORDER BY "startsAt" LIMIT ${BATCH_SIZE} FOR NO KEY UPDATE OF a SKIP LOCKED))
      RETURNING reference, revision, "startsAt"`;
  for (const row of rows) {
    const params = { ...row, startsAt: row.startsAt.getTime() };
    await sendNotification(context, appointmentReminder, { subject: params.reference, params });
  }
  return toSuccess(rows.length);
}
