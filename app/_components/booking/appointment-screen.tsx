import type { ReactNode } from "react";
import { notFoundScreen } from "@/app/_components/http-error-screens";
import { Icon } from "@/app/_components/icon";
import { Notice } from "@/app/_components/notice";
import { InvokeForm } from "@/app/_components/post-form";
import type { Screen } from "@/app/_components/screen";
import { SummaryList } from "@/app/_components/summary-list";
import type { PageContext } from "@/app/_server/define-page";
import { withQuery } from "@/app/_server/local-path";
import {
  formatIntakeAnswers,
  loadCustomerAppointment,
  parseIntakeAnswers,
  type Appointment,
} from "@/lib/features/booking";
import type { JobStatus } from "@/lib/platform/jobs/job";
import { formatMoney } from "@/lib/shared/money/money";
import type { Result } from "@/lib/shared/result";
import { formatDateTime } from "@/lib/shared/time/format-time";

const EMAIL_FAILURE_MESSAGES: Partial<Record<JobStatus, string>> = {
  retrying:
    "We haven't been able to email you yet, and will keep trying. What this page says stands.",
  failed: "We couldn't email you about this. What this page says stands.",
};

function getAppointmentHeading(
  { status, revision, endsAt }: Appointment,
  now: number,
): Pick<Screen, "title" | "icon"> {
  if (status === "cancelled") return { title: "This appointment is canceled", icon: "cross" };
  if (status === "no_show") return { title: "This appointment was missed", icon: "clock" };
  if (status === "done") return { title: "Thank you for your visit", icon: "check" };
  if (status === "arrived" && endsAt.getTime() > now)
    return { title: "You are checked in", icon: "check" };
  if (endsAt.getTime() <= now) return { title: "This appointment has passed", icon: "clock" };
  return {
    title: `Your appointment ${revision === 0 ? "is booked" : "is rescheduled"}`,
    icon: "check",
  };
}

function CustomerAppointmentActions({
  appointment,
  changeDeadline,
  now,
  timeZone,
}: {
  appointment: Appointment;
  changeDeadline: Result<number>;
  now: number;
  timeZone: string;
}): ReactNode {
  const isStaffOnly = appointment.service.audience === "staff";
  if (appointment.status !== "booked" || appointment.endsAt.getTime() <= now) {
    if (isStaffOnly) return null;
    const { serviceId, personId } = appointment;
    return (
      <a href={withQuery(`/services/${serviceId}`, { person: personId })} className="button">
        Book again
      </a>
    );
  }
  const known = { appointment: appointment.reference };
  return (
    <div className="space-y-4 print:hidden">
      <div className="actions">
        <a href={`/api/appointments/${appointment.reference}/calendar`} className="button" download>
          <Icon name="calendar" />
          Add to calendar
        </a>
        {changeDeadline.ok && (
          <>
            {!isStaffOnly && (
              <InvokeForm tool="reschedule" known={known}>
                <button className="button-plain">Reschedule</button>
              </InvokeForm>
            )}
            <InvokeForm tool="cancel_appointment" known={known}>
              <button className="button-plain">Cancel appointment</button>
            </InvokeForm>
          </>
        )}
      </div>
      <p className="text-sm text-muted">
        {changeDeadline.ok
          ? `${isStaffOnly ? "Call us to reschedule. You can" : "You can reschedule or"} cancel it here until ${formatDateTime(changeDeadline.data, timeZone)}.`
          : changeDeadline.error.message}
      </p>
    </div>
  );
}

/** Reads the current row, so a stale tab or bookmark shows the current status. */
export async function renderAppointmentScreen(
  { context, business }: PageContext,
  reference: string,
): Promise<Screen> {
  const details = await loadCustomerAppointment(context, reference);
  if (!details) return notFoundScreen;
  const { appointment, emailStatus, changeDeadline } = details;
  const emailWarning = emailStatus && EMAIL_FAILURE_MESSAGES[emailStatus];
  const { timeZone, currency, address } = business;
  const facts = [
    { label: "When", value: formatDateTime(appointment.startsAt.getTime(), timeZone) },
    { label: "Service", value: appointment.service.name },
    { label: "With", value: appointment.provider.name },
    { label: "For", value: appointment.person.name },
    { label: "Where", value: address },
    {
      label: "Price",
      value: appointment.service.isPriceHidden
        ? null
        : formatMoney(appointment.priceMinor, currency),
    },
    ...formatIntakeAnswers(parseIntakeAnswers(appointment.intakeAnswers)),
    { label: "Your note", value: appointment.notes },
  ];
  return {
    ...getAppointmentHeading(appointment, context.now),
    back: { href: "/appointments", label: "My appointments" },
    lead: (
      <>
        Reference <strong className="font-semibold text-ink">{appointment.reference}</strong>
      </>
    ),
    content: (
      <>
        {emailWarning && <Notice tone="caution">{emailWarning}</Notice>}
        <div className="card">
          <SummaryList facts={facts} />
        </div>
        <CustomerAppointmentActions
          appointment={appointment}
          changeDeadline={changeDeadline}
          now={context.now}
          timeZone={timeZone}
        />
      </>
    ),
  };
}
