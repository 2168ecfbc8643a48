import { notFoundScreen } from "@/app/_components/http-error-screens";
import { withQuery } from "@/app/_server/local-path";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { getLocalDate } from "@/lib/shared/time/calendar-date";
import { CALENDAR_PATH } from "../../_front-desk/paths";
import { loadAppointmentSectionProps } from "../_shared/appointment-form";
import { AppointmentBadges, renderAppointment } from "../_shared/render-appointment";

export default defineStaffPage({ access: "staff" }, async (page) => {
  const section = await loadAppointmentSectionProps(page, page.params.reference ?? "", {});
  if (!section) return notFoundScreen;
  const { appointment } = section.details;
  const date = getLocalDate(appointment.startsAt.getTime(), page.business.timeZone);
  return {
    title: `${wrapBidiIsolate(appointment.service.name)} for ${wrapBidiIsolate(appointment.person.name)}`,
    lead: <AppointmentBadges appointment={appointment} />,
    back: { href: withQuery(CALENDAR_PATH, { date }), label: "Schedule" },
    isLive: true,
    content: <div className="card">{await renderAppointment(section)}</div>,
  };
});
