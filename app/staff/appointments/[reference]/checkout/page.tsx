import { notFoundScreen } from "@/app/_components/http-error-screens";
import { getStaffAppointmentPath } from "@/app/staff/_front-desk/paths";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import { formatDateTime } from "@/lib/shared/time/format-time";
import { loadAppointmentSectionProps } from "../../_shared/appointment-form";
import { renderCheckout } from "../../_shared/render-checkout";

export default defineStaffPage({ access: "staff" }, async (page) => {
  const section = await loadAppointmentSectionProps(page, page.params.reference ?? "", {});
  if (!section) return notFoundScreen;
  const { reference, person, service, provider, startsAt } = section.details.appointment;
  return {
    title: `Check out ${wrapBidiIsolate(person.name)}`,
    lead: `${wrapBidiIsolate(service.name)} with ${wrapBidiIsolate(provider.name)}, ${formatDateTime(startsAt.getTime(), page.business.timeZone)}`,
    back: { href: getStaffAppointmentPath(reference), label: "Appointment" },
    content: <div className="card">{await renderCheckout(section)}</div>,
  };
});
