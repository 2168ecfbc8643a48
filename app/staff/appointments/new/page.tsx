import { redirect } from "next/navigation";
import { defineStaffPage } from "@/app/staff/_workspace/define-staff-page";
import { buildPanelPath } from "../../calendar/_panel/panel-location";

/** Opens the schedule's panel for booking `person`, or for rescheduling `move`. */
export default defineStaffPage({ access: "staff" }, ({ query }) => {
  const { move, person, service, provider: providerId, date, time, next } = query;
  const mode = move
    ? { appointment: move, action: "reschedule" }
    : { book: "new", person, service };
  redirect(
    buildPanelPath({ scheduleQuery: { date, next } }, { ...mode, providerId, day: date, time }),
  );
});
