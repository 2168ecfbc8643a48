import type { ReactNode } from "react";
import type { PageContext } from "@/app/_server/define-page";
import { wrapBidiIsolate } from "@/lib/shared/text/bidi-isolate";
import {
  loadAppointmentSectionProps,
  type AppointmentSectionProps,
} from "../../appointments/_shared/appointment-form";
import {
  AppointmentBadges,
  renderAppointment,
} from "../../appointments/_shared/render-appointment";
import { renderCheckout } from "../../appointments/_shared/render-checkout";
import { PanelFrame } from "./panel-frame";
import { getPanelLocation } from "./panel-location";
import { renderBooking } from "./render-booking";
import { renderReschedule } from "./render-reschedule";

const APPOINTMENT_VIEWS = {
  details: { titlePrefix: "", render: renderAppointment },
  checkout: { titlePrefix: "Check out ", render: renderCheckout },
  reschedule: { titlePrefix: "Reschedule ", render: renderReschedule },
};

function selectViewName({
  page: { query },
  details,
}: AppointmentSectionProps): keyof typeof APPOINTMENT_VIEWS {
  if (query.action === "checkout") return "checkout";
  const isRescheduling = query.action === "reschedule" || query.moveTo !== undefined;
  return isRescheduling && details.appointment.status === "booked" ? "reschedule" : "details";
}

/** Renders the panel that `page.query` names, or null if it names none. */
export async function renderSchedulePanel(page: PageContext<"staff">): Promise<ReactNode> {
  const { query } = page;
  const location = getPanelLocation(query);
  const closePath = location.returnPath;
  // Each `key` remounts the frame when it shows something else, which moves the focus into it.
  if (!query.appointment) {
    if (!query.book) return null;
    return (
      <PanelFrame key="book" title="New appointment" closePath={closePath}>
        {await renderBooking(page)}
      </PanelFrame>
    );
  }
  const section = await loadAppointmentSectionProps(page, query.appointment, location);
  if (!section) {
    return (
      <PanelFrame title="Appointment not found" closePath={closePath}>
        <p>No appointment has that reference.</p>
      </PanelFrame>
    );
  }
  const { appointment } = section.details;
  const viewName = selectViewName(section);
  const { titlePrefix, render } = APPOINTMENT_VIEWS[viewName];
  return (
    <PanelFrame
      key={[appointment.id, viewName, query.moveTo].join()}
      title={titlePrefix + wrapBidiIsolate(appointment.person.name)}
      subtitle={<AppointmentBadges appointment={appointment} />}
      closePath={closePath}
    >
      {await render(section)}
    </PanelFrame>
  );
}
