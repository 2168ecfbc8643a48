import type { PageContext } from "@/app/_server/define-page";
import {
  AppointmentListOutput,
  AppointmentOutput,
  findAppointment,
  type Appointment,
  type AppointmentSummary,
} from "@/lib/features/booking";
import type { Json } from "@/lib/shared/json";
import { formatDateTime } from "@/lib/shared/time/format-time";

const STATUS_DESCRIPTIONS = {
  cancelled: "has since been canceled",
  arrived: "has since been checked in",
  done: "has since taken place",
  no_show: "was missed",
} satisfies Record<Exclude<Appointment["status"], "booked">, string>;

async function describeChange(
  { context, business }: PageContext,
  shown: AppointmentSummary,
): Promise<string | null> {
  const current = await findAppointment(context, shown.reference);
  if (!current) return "is no longer among your appointments";
  if (current.status !== "booked")
    return current.status === shown.status ? null : STATUS_DESCRIPTIONS[current.status];
  const { startsAt, service, provider } = current;
  const isUnchanged =
    shown.status === "booked" &&
    startsAt.toISOString() === shown.startsAt &&
    service.name === shown.service &&
    provider.name === shown.provider;
  const when = formatDateTime(startsAt.getTime(), business.timeZone);
  return isUnchanged
    ? null
    : `has since changed. It is now: ${service.name} with ${provider.name} on ${when}`;
}

/**
 * Returns the text that replaces a reply whose `output` has an appointment that has since changed,
 * on any channel. Returns null if `output` has no appointment or is still accurate.
 */
export async function describeChangedReceipt(
  call: PageContext,
  output: Json | undefined,
): Promise<string | null> {
  const receipt = AppointmentOutput.safeParse(output).data?.appointment;
  const shown = receipt ? [receipt] : AppointmentListOutput.safeParse(output).data?.appointments;
  const lines = await Promise.all(
    (shown ?? []).map(async (appointment) => {
      const change = await describeChange(call, appointment);
      const subject = `${appointment.service} for ${appointment.person} on ${appointment.when}`;
      return { change, text: change === null ? subject : `${subject} ${change}.` };
    }),
  );
  const hasChanged = lines.some(({ change }) => change !== null);
  return hasChanged ? lines.map(({ text }) => text).join("\n") : null;
}
